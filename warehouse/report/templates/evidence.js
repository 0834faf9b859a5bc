// A gene's evidence, unpacked when it is asked for.

const dialog = document.querySelector("dialog");
let bundles;

async function cardOf(gene) {
  bundles ??= JSON.parse(document.getElementById("cards").textContent);
  const bundle = bundles.findLast(({ first }) => first <= gene);
  if (!bundle) return undefined;
  const bytes = Uint8Array.from(atob(bundle.cards), (letter) => letter.charCodeAt(0));
  const cards = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  return cards.find(([id]) => id === gene);
}

async function openGene(gene) {
  const card = gene && (await cardOf(gene));
  if (!card) return dialog.close();
  const [, title, subtitle, sections] = card;
  const entry = ([label, words]) => {
    const term = element("dt", {}, label);
    term.dataset.label = label;
    return [term, element("dd", {}, words)];
  };
  dialog.querySelector("article").replaceChildren(
    element("h2", { id: "gene-title" }, title),
    element("p", { className: "quiet" }, subtitle),
    ...sections.flatMap(([heading, lines]) => [element("h3", {}, heading), element("dl", {}, ...lines.flatMap(entry))]));
  // People paste this into a shell, and a gene that HGNC lacks can have any name.
  dialog.querySelector("code").textContent = `oncomart gene ${/^\w[\w:.-]*$/.test(gene) ? gene : "SYMBOL"} --html`;
  address.write("gene", { "": gene });
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

dialog.addEventListener("close", () => dialog.open || address.write("gene", {}));
addEventListener("hashchange", () => openGene(address.read().get("gene")));
openGene(address.read().get("gene"));
