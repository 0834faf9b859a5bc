// What the other scripts share. Data enters the page only as text nodes, never as markup.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child != null));
  return made;
}

const dataOf = (holder) => JSON.parse(holder.querySelector("script").textContent);
const SHARED = JSON.parse(document.getElementById("shared").textContent);
const wholeNumber = d3.format(",");

function unzipped({ gzip }) {
  const bytes = Uint8Array.from(atob(gzip), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// A browser would end a line inside a name such as NKX2-1 or EML4::ALK.
function unbroken(text) {
  const parts = text.split(/(\b[A-Z]\w{0,11}(?:(?:-|::)\w{1,12}){1,2}\b)/);
  return parts.map((part, index) => (index % 2 ? element("span", { className: "name" }, part) : part));
}

// Messages put the manifest's keys in backticks.
const typeset = (text) => text.split(/`([^`]+)`/).flatMap((part, index) => (index % 2 ? element("code", {}, part) : unbroken(part)));
for (const finding of document.querySelectorAll(".findings li")) finding.replaceChildren(...typeset(finding.textContent));
for (const words of document.querySelectorAll("figcaption p, article dd")) words.replaceChildren(...unbroken(words.textContent));

function save(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The state follows the `#`, which no browser sends to a server. Each part's keys have its prefix.
const address = {
  all: () => [...new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "")],
  read(prefix) {
    const own = this.all().filter(([key]) => key.startsWith(prefix));
    return Object.fromEntries(own.map(([key, value]) => [key.slice(prefix.length), value]));
  },
  with(prefix, state) {
    const kept = this.all().filter(([key]) => !key.startsWith(prefix));
    const added = Object.entries(state).filter(([, value]) => value !== "").map(([key, value]) => [prefix + key, value]);
    return `#${new URLSearchParams([...kept, ...added])}`;
  },
  write(prefix, state) {
    history.replaceState(history.state, "", this.with(prefix, state));
  },
};

// Following these links would replace the state.
for (const link of document.querySelectorAll("nav a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const section = document.querySelector(link.hash);
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  });
}
