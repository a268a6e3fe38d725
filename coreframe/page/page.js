"use strict";

const articles = [...document.querySelectorAll("article")];
const chooser = document.querySelector("select");
const singletons = document.querySelector("#singletons");

function showChoices() {
  const chosen = chooser ? chooser.selectedIndex : 0;
  articles.forEach((article, index) => { article.hidden = index !== chosen; });
  document.body.classList.toggle("no-singletons", !singletons.checked);
}

function flag(article, name, selector) {
  article.querySelectorAll(`.${name}`).forEach((node) => node.classList.remove(name));
  const nodes = selector ? article.querySelectorAll(selector) : [];
  nodes.forEach((node) => node.classList.add(name));
  return nodes[0];
}

function selectChain(article, chain) {
  article.querySelectorAll(".entity[open]").forEach((entity) => { entity.open = false; });
  article.classList.toggle("focused", Boolean(chain));
  const first = flag(article, "selected", chain && `[data-chain="${chain}"]`);
  if (chain) article.querySelector(".entity.selected").open = true;
  return first;
}

function selectLink(article, row) {
  const { anaphor, antecedent } = row?.dataset ?? {};
  flag(article, "current", row && `button[data-anaphor="${anaphor}"]`);
  flag(article, "link-end", antecedent && `[data-id="${antecedent}"]`);
  return flag(article, "link-start", row && `[data-id="${anaphor}"]`);
}

function reveal(node) {
  node?.scrollIntoView({ block: "nearest" });
}

function onClick(article, event) {
  const row = event.target.closest("button");
  const heading = event.target.closest(".entity > summary");
  if (row) {
    if (row.closest(".errors")) selectChain(article);
    reveal(selectLink(article, row));
  } else if (heading) {
    event.preventDefault();
    const entity = heading.parentElement;
    selectLink(article);
    reveal(selectChain(article, entity.open ? undefined : entity.dataset.chain));
  } else if (event.target.closest(".text")) {
    const hidden = singletons.checked ? "" : ":not(.single)";
    const mention = event.target.closest(`.mention${hidden}, .missed, .involved`);
    const explanation = mention && article.querySelector(`[data-anaphor="${mention.dataset.id}"]`);
    selectChain(article, mention?.dataset.chain);
    selectLink(article, explanation);
    reveal(explanation);
  }
}

for (const article of articles) {
  article.addEventListener("click", (event) => onClick(article, event));
}
document.querySelector("header").addEventListener("change", showChoices);
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  for (const article of articles) {
    selectChain(article);
    selectLink(article);
  }
});
showChoices();
