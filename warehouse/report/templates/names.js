// Reads the names that a reader types or pastes: symbols, old symbols, aliases and IDs.

const meanings = new Map();
for (const [symbols, aliases] of await unzipped(SHARED.gene_names)) {
  for (const alias of aliases) meanings.set(alias, symbols);
}

// `KRAS (3845)`, `KRAS|3845` and R's `KRAS..3845.` are one name, whose ID outranks its symbol.
const TYPED_NAME = /[^\s,;]+(?:\s+\((?:\d+|ENSG[\d.]+|HGNC:\d+)\))?/gi;
const WITH_ID = /^(.*?)(?:\s*\((.+)\)|(?:\.\.|\|)(\d+)\.?)$/;
const bare = (name) => name.toUpperCase().replace(/^(NCBIGENE|ENSEMBL|SYMBOL):/, "").replace(/^(ENSG\d+)\..*/, "$1");

// Each typed name, with the `symbols` that it can mean. `own` maps a part's names, from upper case.
function readNames(query, own, areGenes = true) {
  const typedNames = query.replace(/["“”]|(?<![\w])'|'(?![\w])/g, " ").match(TYPED_NAME) ?? [];
  return [...new Set(typedNames)].map((typed) => {
    const [, head, bracketed, id] = typed.match(WITH_ID) ?? [];
    const keys = [typed, bracketed, id, head].filter(Boolean).map(bare);
    const found = keys.map((key) => (own.has(key) ? [own.get(key)] : areGenes && meanings.get(key))).find(Boolean);
    return { typed, symbols: found || [], isRenamed: found?.length === 1 && !keys.includes(found[0].toUpperCase()) };
  });
}

// A sentence for each way in which a name was not simply found. `fates` add to these.
function nameNotes(names, fates) {
  const kinds = {
    "Not found": names.filter(({ symbols }) => !symbols.length).map(({ typed }) => typed),
    "Left out, because the name can mean several genes": names.filter(({ symbols }) => symbols.length > 1)
      .map(({ typed, symbols }) => `${typed} (${symbols.join(" or ")})`),
    ...fates,
    "Found under another name": names.filter(({ isRenamed }) => isRenamed).map(({ typed, symbols }) => `${typed} is ${symbols[0]}`),
  };
  return Object.entries(kinds).filter(([, found]) => found.length).map(([fate, found]) => `${fate}: ${found.join(", ")}.`);
}

const symbolsOf = (names) => [...new Set(names.filter(({ symbols }) => symbols.length === 1).map(({ symbols }) => symbols[0]))];
const showNotes = (holder, notes) => holder.replaceChildren(...notes.map((note) => element("p", {}, ...unbroken(note))));
