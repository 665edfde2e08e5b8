// Joined in front of every component's own files.

/** An element with attributes, `on...` handlers and children. Strings become text, never markup. */
function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

const icon = (name) => el("span", { class: "icon", "aria-hidden": "true" }, name);
const iconButton = (name, title, onclick, more = {}) =>
  el("button", { type: "button", class: "tool", title, "aria-label": title, onclick, ...more }, icon(name));
const thousands = new Intl.NumberFormat("en-GB").format;

/** A label's mark, as the map draws it. */
function swatch(name, colour) {
  const shape = { uncertain: "ring", unknown: "cross" }[name] ?? "disc";
  return el("span", { class: `swatch ${shape}`, style: `color:${colour}`, "aria-hidden": "true" });
}

/** Sends the unconfirmed events and the request for missing arrays, and again whenever the app comes to rest without
 * an answer: Streamlit drops a message that another overtakes. */
function deliver(instance, parent, patience = 1000) {
  clearTimeout(instance.timer);
  if (!parent.isConnected || !(instance.unconfirmed.length || instance.missing)) return;
  if (instance.unconfirmed.length) instance.trigger("events", instance.unconfirmed);
  if (instance.missing) instance.trigger("missing", Date.now());
  const again = () => {
    if (document.querySelector('[data-test-script-state="running"]')) instance.timer = setTimeout(again, patience);
    else deliver(instance, parent, 2 * patience);
  };
  instance.timer = setTimeout(again, patience);
}

/** The default export for a class with `constructor(parent, send)`, `update(state, blobs)` and perhaps `close()`. */
function mount(View) {
  const mounted = new WeakMap();
  return ({ data, parentElement, setTriggerValue }) => {
    if (!mounted.has(parentElement)) {
      const fresh = { buffers: new Map(), unconfirmed: [], number: Date.now() };
      fresh.view = new View(parentElement, (event) => {
        fresh.unconfirmed = [...fresh.unconfirmed, { ...event, number: ++fresh.number }];
        deliver(fresh, parentElement);
      });
      mounted.set(parentElement, fresh);
    }
    const instance = mounted.get(parentElement);
    instance.trigger = setTriggerValue;

    let offset = 4 + new DataView(data.buffer, data.byteOffset).getUint32(0, true);
    const { state, digests, sizes, handled } = JSON.parse(new TextDecoder().decode(data.subarray(4, offset)));
    instance.unconfirmed = instance.unconfirmed.filter((event) => event.number > handled);
    // Copied, because the bytes arrive unaligned and a typed array needs them aligned.
    for (const [digest, size] of sizes)
      instance.buffers.set(digest, new Uint8Array(data.subarray(offset, (offset += size))).buffer);

    const needed = Object.values(digests);
    const version = JSON.stringify([state, digests]);
    instance.missing = !needed.every((digest) => instance.buffers.has(digest));
    if (instance.missing) {
      deliver(instance, parentElement);
    } else {
      for (const digest of instance.buffers.keys()) if (!needed.includes(digest)) instance.buffers.delete(digest);
      const blobs = Object.entries(digests).map(([name, digest]) => [
        name,
        { digest, buffer: instance.buffers.get(digest) },
      ]);
      if (version === instance.version) instance.view.refresh?.();
      else instance.view.update(state, Object.fromEntries(blobs));
      instance.version = version;
    }
    return () => instance.view.close?.();
  };
}
