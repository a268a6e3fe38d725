"""ONNX Runtime sessions, for the analyser and the scorers."""

import onnxruntime


def open_session(graph: bytes) -> onnxruntime.InferenceSession:
    """Return a session that runs the graph on one thread."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
