"use strict";
const ROWS_AT_ONCE = 100;
const SMALLEST_TILE = 60; // square pixels; smaller ones are drawn as one
const MEASURES = ["instances", "copies", "bytes", "discarded", "kept"];
const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en-US");
const data = JSON.parse(byId("data").textContent);

// Names reach the page only as text nodes and attributes, never as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function total(items) {
  return Object.fromEntries(MEASURES.map((key) => [key, items.reduce((sum, item) => sum + item[key], 0)]));
}

const templates = data.templates.map(([template, rows], t) => ({
  name: template,
  href: `#${t}`,
  members: rows.map(([name, places, linkedInto], i) => {
    const bytes = places.reduce((sum, [, size]) => sum + size, 0);
    const discarded = places.reduce((sum, [, size, isDiscarded]) => sum + size * isDiscarded, 0);
    const [, each] = places.find(([, , isDiscarded]) => !isDiscarded) ?? places[0];
    const counts = { instances: 1, copies: places.length, each, bytes, discarded, kept: bytes - discarded };
    // Inside its template, an instance needs no namespace.
    const label = name.replace(template, () => template.split("::").at(-1));
    return { name, label, href: `#${t}/${i}`, places, linkedInto, ...counts };
  }),
}));

function colour(share) {
  const stops = [[140, 190, 222], [238, 226, 178], [236, 138, 98]];
  // Two copies already put an instance at one half, so the upper half gets most of the scale.
  const position = share ** 2 * 2;
  const low = Math.min(Math.floor(position), 1);
  return `rgb(${stops[low].map((value, c) => Math.round(value + (stops[low + 1][c] - value) * (position - low)))})`;
}

// Fit a name by folding its longest brackets, and then by dropping its outer scopes.
function shorten(name, room) {
  if (name.length <= room) return name;
  const pieces = name.split(/(operator\s*(?:<=>|<<=?|>>=?|<=?|>=?|->\*?|\(\))|->|[<>()])/);
  let text;
  for (const longest of [80, 40, 20, 10, 1]) {
    const outer = [];
    text = "";
    for (const piece of pieces) {
      if (piece === "<" || piece === "(") {
        outer.push(text + piece);
        text = "";
      } else if ((piece === ">" || piece === ")") && outer.length) {
        text = outer.pop() + (text.length <= longest ? text : "…") + piece;
      } else {
        text += piece;
      }
    }
    text = outer.join("") + text;
    if (text.length <= room) return text;
  }
  while (text.length > room && text.includes("::")) text = text.slice(text.indexOf("::") + 2);
  return text.length > room ? text.slice(0, Math.max(room - 1, 1)) + "…" : text;
}

// The squarified layout: fill strips along the shorter side for as long as their tiles get squarer.
function layOut(sorted, measure, width, height) {
  const scale = (width * height) / total(sorted)[measure];
  const items = sorted.filter((item) => item[measure] * scale >= SMALLEST_TILE);
  const rest = sorted.slice(items.length).filter((item) => item[measure]);
  if (rest.length) items.push(rest.length > 1 ? { name: `${number(rest.length)} smaller`, ...total(rest) } : rest[0]);
  const areas = items.map((item) => item[measure] * scale);
  const tiles = [];
  for (let start = 0, left = 0, top = 0; start < items.length; ) {
    const isColumn = width >= height;
    const side = isColumn ? height : width;
    const worst = (sum, last) => Math.max((side * side * areas[start]) / sum ** 2, sum ** 2 / (side * side * last));
    let end = start + 1;
    let sum = areas[start];
    while (end < items.length && worst(sum + areas[end], areas[end]) <= worst(sum, areas[end - 1])) sum += areas[end++];
    const thickness = sum / side;
    for (let along = 0; start < end; along += areas[start++] / thickness) {
      const length = areas[start] / thickness;
      const box = isColumn ? [left, top + along, thickness, length] : [left + along, top, length, thickness];
      tiles.push([items[start], box]);
    }
    if (isColumn) [left, width] = [left + thickness, width - thickness];
    else [top, height] = [top + thickness, height - thickness];
  }
  return tiles;
}

function placed(made, item, [left, top, width, height]) {
  const [x, y] = [Math.round(left), Math.round(top)];
  Object.assign(made.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${Math.round(left + width) - x}px`,
    height: `${Math.round(top + height) - y}px`,
    background: colour(item.bytes ? item.discarded / item.bytes : 0),
  });
  return made;
}

function tile(item, box, measure, isChosen) {
  const [, , width, height] = box;
  const facts = `${number(item.bytes)} bytes, ${number(item.discarded)} discarded; copies: ${number(item.copies)}`;
  const title = `${shorten(item.name, 300)}\n${facts}`;
  const made = placed(element("a", { className: isChosen ? "tile chosen" : "tile", title, tabIndex: -1 }), item, box);
  if (item.href) made.href = item.href;
  const lines = Math.floor((height - 6) / 15);
  if (width > 52 && lines > 0) {
    const perLine = Math.floor((width - 12) / 7.6);
    const nameLines = item.members ? 1 : Math.max(1, Math.min(lines - 1, 4));
    const label = shorten(item.label ?? item.name, perLine * nameLines - 2 * (nameLines - 1));
    made.append(element("b", { className: nameLines > 1 ? "wrapped" : "" }, label));
    if (lines > 1) made.append(element("small", {}, number(item[measure])));
  }
  if (item.members && width > 52 && height > 64) {
    for (const [part, [x, y, w, h]] of layOut(item.members, measure, width - 8, height - 42)) {
      made.append(placed(element("span", { className: "part" }), part, [x + 4, y + 38, w, h]));
    }
  }
  return made;
}

function drawMap(items, measure, chosen) {
  const map = byId("map");
  const tiles = layOut(items, measure, map.clientWidth, map.clientHeight);
  map.replaceChildren(...tiles.map(([item, box]) => tile(item, box, measure, item === chosen)));
  const nothing = items.length ? `No ${byId("measure").selectedOptions[0].text}.` : "No instances.";
  if (!tiles.length) map.append(element("p", {}, nothing));
}

function drawTable(headings, items, cells) {
  const row = (tag, values) => element("tr", {}, ...values.map((value) => element(tag, {}, value)));
  let shown = 0;
  byId("table").replaceChildren(row("th", headings));
  byId("more").onclick = () => {
    byId("table").append(...items.slice(shown, (shown += ROWS_AT_ONCE)).map((item) => row("td", cells(item))));
    byId("more").hidden = shown >= items.length;
    byId("more").textContent = `Show more (${number(items.length - shown)} left)`;
  };
  byId("more").onclick();
}

function draw() {
  const [t, i] = location.hash.slice(1).split("/").map((part) => Number.parseInt(part));
  const template = templates[t];
  const chosen = template?.members[i];
  const measure = byId("measure").value;
  const wanted = byId("filter").value.trim().toLowerCase();
  const largestFirst = (a, b) => b[measure] - a[measure];
  const isWanted = (member) => !wanted || member.name.toLowerCase().includes(wanted);
  const filtered = (members) => members.filter(isWanted).sort(largestFirst);
  const items = template
    ? filtered(template.members)
    : templates
        .map((each) => ({ ...each, members: filtered(each.members) }))
        .filter((each) => each.members.length)
        .map((each) => ({ ...each, ...total(each.members) }))
        .sort(largestFirst);

  const trail = [{ name: "All templates", href: "#" }, template, chosen].filter(Boolean);
  const step = ({ name, label = name, href }, depth) =>
    depth < trail.length - 1 ? [element("a", { href }, shorten(label, 50)), " › "] : [shorten(label, 50)];
  byId("trail").replaceChildren(...trail.flatMap(step));
  byId("name").hidden = !chosen;
  byId("name").textContent = chosen?.name ?? "";
  drawMap(items, measure, chosen);

  if (chosen) {
    const fates = ["kept", "discarded"];
    const copies = chosen.places.map(([file, size, fate]) => [data.files[file], number(size), fates[fate]]);
    const links = chosen.linkedInto.map((file) => [data.files[file], "", "linked into"]);
    drawTable(["File", "Bytes", "Copy"], [...copies, ...links], (cells) => cells);
    return;
  }
  const room = Math.max(30, Math.floor((byId("table").clientWidth - 460) / 7.9));
  const headings = template ? ["Instance", "Each"] : ["Template", "Instances"];
  drawTable([...headings, "Copies", "Bytes", "Discarded"], items, (item) => [
    element("a", { href: item.href, title: item.name }, shorten(item.label ?? item.name, room)),
    ...[template ? item.each : item.instances, item.copies, item.bytes, item.discarded].map(number),
  ]);
}

const scale = [0, 0.25, 0.5, 0.625, 0.75, 0.875, 1].map((share) => `${colour(share)} ${share * 100}%`);
document.querySelector("#legend i").style.background = `linear-gradient(to right, ${scale})`;
if (templates.every(({ members }) => members.every(({ bytes }) => !bytes))) byId("measure").value = "copies";
byId("measure").onchange = byId("filter").oninput = window.onresize = draw;
window.onhashchange = () => {
  draw();
  window.scrollTo(0, 0);
};
draw();
