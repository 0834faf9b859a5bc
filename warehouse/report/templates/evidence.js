// A gene's evidence, unpacked when it is asked for. Opening it is a step in the browser's history.

const dialog = document.querySelector("dialog");
let bundles;

async function cardOf(gene) {
  bundles ??= JSON.parse(document.getElementById("cards").textContent);
  const bundle = bundles.findLast(({ first }) => first <= gene);
  return bundle && (await unzipped(bundle)).find(([id]) => id === gene);
}

const addressedGene = () => address.read("gene")[""];

async function showAddressedGene() {
  const gene = addressedGene(), card = gene && (await cardOf(gene));
  if (gene !== addressedGene()) return;
  if (!card) return dialog.close();
  const [, title, subtitle, sections] = card;
  const entry = ([label, words]) => {
    const term = element("dt", {}, label);
    term.dataset.label = label;
    return [term, element("dd", {}, ...unbroken(words))];
  };
  dialog.querySelector("article").replaceChildren(
    element("h2", { id: "gene-title" }, title),
    element("p", { className: "quiet" }, subtitle),
    ...sections.flatMap(([heading, lines]) => [element("h3", {}, heading), element("dl", {}, ...lines.flatMap(entry))]));
  // People paste this into a shell, and a gene that HGNC lacks can have any name.
  dialog.querySelector("code").textContent = `oncomart gene ${/^\w[\w:.-]*$/.test(gene) ? gene : "SYMBOL"} --html`;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

addEventListener("opengene", ({ detail: gene }) => {
  if (addressedGene()) address.write("gene", { "": gene });
  else history.pushState({ isPanel: true }, "", address.with("gene", { "": gene }));
  showAddressedGene();
});
dialog.addEventListener("close", () => {
  if (dialog.open || !addressedGene()) return;
  // A bookmark can open with the panel, and then there is no step to take back.
  if (history.state?.isPanel) history.back();
  else address.write("gene", {});
});
addEventListener("hashchange", showAddressedGene);
showAddressedGene();
