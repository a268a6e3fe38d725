import java.io.*;
import java.util.*;
import org.apache.uima.UIMAFramework;
import org.apache.uima.cas.*;
import org.apache.uima.cas.impl.XmiCasDeserializer;
import org.apache.uima.cas.text.AnnotationFS;
import org.apache.uima.util.*;

/** Loads each XMI file strictly with Apache UIMA, and lists its indexed structures in FILE.dump. */
public class DumpXmi {
    public static void main(String[] paths) throws Exception {
        for (String path : paths) {
            File types = new File(new File(path).getParentFile(), "TypeSystem.xml");
            CAS cas = CasCreationUtils.createCas(
                UIMAFramework.getXMLParser().parseTypeSystemDescription(new XMLInputSource(types)),
                null, null);
            XmiCasDeserializer.deserialize(new FileInputStream(path), cas, false);
            try (PrintWriter out = new PrintWriter(path + ".dump", "UTF-8")) {
                for (Iterator<CAS> views = cas.getViewIterator(); views.hasNext();) {
                    CAS view = views.next();
                    Type top = cas.getTypeSystem().getTopType();
                    out.print(view.getViewName() + " " + describe(view.getSofa(), 2) + "\0");
                    for (Iterator<FeatureStructure> all = view.getIndexRepository().getAllIndexedFS(top); all.hasNext();) {
                        out.print(view.getViewName() + " " + describe(all.next(), 3) + "\0");
                    }
                }
            }
        }
    }

    static String describe(FeatureStructure structure, int depth) {
        if (structure == null) return "null";
        String name = structure.getType().getShortName();
        if (depth == 0) return name;
        List<String> parts = new ArrayList<>();
        if (structure instanceof ArrayFS) {
            for (FeatureStructure member : ((ArrayFS) structure).toArray()) parts.add(describe(member, depth - 1));
        } else if (structure instanceof CommonArrayFS) {
            parts.addAll(Arrays.asList(((CommonArrayFS) structure).toStringArray()));
        } else {
            for (Feature feature : structure.getType().getFeatures()) {
                if (feature.getShortName().equals("sofa")) continue;
                String value = feature.getRange().isPrimitive()
                    ? structure.getFeatureValueAsString(feature)
                    : describe(structure.getFeatureValue(feature), depth - 1);
                if (value != null && !value.equals("null")) parts.add(feature.getShortName() + "=" + value);
            }
            Collections.sort(parts);
        }
        if (structure instanceof AnnotationFS && name.equals("CoreferenceLink")) {
            name += "<" + ((AnnotationFS) structure).getCoveredText() + ">";
        }
        return name + parts;
    }
}
