// What the other scripts share. Data enters the page only as text nodes, never as markup.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child != null));
  return made;
}

const dataOf = (holder) => JSON.parse(holder.querySelector("script").textContent);

function save(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The state follows the `#`, which no browser sends to a server.
const address = {
  read: () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : ""),
  write(prefix, state) {
    const kept = [...this.read()].filter(([key]) => !key.startsWith(prefix));
    const added = Object.entries(state).map(([key, value]) => [prefix + key, value]);
    history.replaceState(null, "", `#${new URLSearchParams([...kept, ...added])}`);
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
