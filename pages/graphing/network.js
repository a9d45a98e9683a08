// Draws the network with vis-network, and reports clicks. The places come from the server, so nothing drifts.

// The room that the server's places need, with their names.
const WIDTH = 850;
const HEIGHT = 720;
// In pixels on the screen. Where many lines leave no room for words of this size, they wait for a zoom or a click.
const LEAST_NAME = 11.5;
const LEAST_WORDS = 9;
const MANY_LINES = 12;

function library() {
  window.visLoaded ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: "vis-network.js", onload, onerror }));
  });
  return window.visLoaded;
}

// As an element, since vis-network may read a string as HTML.
const asText = (textContent) => Object.assign(document.createElement("div"), { textContent });

const narrower = (name) => (name.replaceAll("\n", " ").match(/\S.{0,12}(?= |$)|\S+/g) ?? []).join("\n");

function ring(context, { network, nodes, accent }) {
  for (const id of network.getSelectedNodes()) {
    const { x, y } = network.getPosition(id);
    Object.assign(context, { strokeStyle: accent, lineWidth: 2 });
    context.beginPath();
    context.arc(x, y, nodes.get(id).size + 7, 0, 2 * Math.PI);
    context.stroke();
  }
}

function create(frame) {
  const canvas = frame.querySelector(".canvas");
  const [nodes, edges] = [new vis.DataSet(), new vis.DataSet()];
  const interaction = { hover: true, zoomView: false, tooltipDelay: 250 };
  const network = new vis.Network(canvas, { nodes, edges }, { physics: false, layout: { improvedLayout: false }, interaction });
  const drawing = { network, nodes, edges, stretch: 1 };
  drawing.fit = () => {
    const scale = Math.min(frame.clientWidth / WIDTH, frame.clientHeight / HEIGHT, 1.15);
    if (!scale) return;
    network.moveTo({ position: { x: 0, y: 0 }, scale });
    // In a narrow frame the names are large beside the drawing, so it takes up the spare height.
    drawing.stretch = Math.min(frame.clientHeight / HEIGHT / scale, Math.max(1, LEAST_NAME / 16 / scale));
    drawing.paint?.();
  };
  network.on("beforeDrawing", (context) => ring(context, drawing));
  network.on("resize", () => requestAnimationFrame(drawing.fit));
  network.on("click", ({ nodes: [node], edges: [edge] }) => {
    const [first, second] = node ? [node] : edge ? edges.get(edge).ends : [];
    if (first) drawing.report({ node: first, with: second });
    else if (drawing.chosen.length) drawing.report({});
  });
  network.on("doubleClick", ({ nodes: [centre] }) => centre && drawing.report({ centre }));
  network.on("hoverNode", () => (canvas.style.cursor = "pointer")).on("hoverEdge", () => (canvas.style.cursor = "pointer"));
  network.on("blurNode", () => (canvas.style.cursor = "")).on("blurEdge", () => (canvas.style.cursor = ""));
  for (const button of frame.querySelectorAll("[data-zoom]")) {
    const by = Number(button.dataset.zoom);
    button.onclick = () => (by ? (network.moveTo({ scale: network.getScale() * by }), drawing.paint()) : drawing.fit());
  }
  // A canvas does not wait for a face, as text does.
  document.fonts.addEventListener("loadingdone", () => frame.isConnected && drawing.paint());
  return drawing;
}

function replace(items, wanted) {
  const ids = new Set(wanted.map((item) => item.id));
  items.remove(items.getIds().filter((id) => !ids.has(id)));
  items.update(wanted);
}

function paint(frame, drawing, data) {
  const style = getComputedStyle(frame);
  const [ink, paper, accent] = ["text", "background", "primary"].map((name) => style.getPropertyValue(`--st-${name}-color`));
  const font = (size, face) => ({ size, face: style.getPropertyValue(face), color: ink, strokeWidth: 5, strokeColor: paper });
  const scale = drawing.network.getScale();
  const nameSize = Math.max(16, LEAST_NAME / scale);
  const hasWords = 13 * scale >= LEAST_WORDS || data.edges.filter((edge) => !edge.faint).length < MANY_LINES;
  const [first, second] = (drawing.chosen = data.chosen);
  // A node that the scholar has dragged stays there until the server gives it another place.
  const places = new Map(data.nodes.map((node) => [node.id, [data.subject, drawing.stretch, node.x, node.y].join()]));
  const moved = (node) => drawing.places?.get(node.id) !== places.get(node.id);
  const nodes = data.nodes.map(({ hint, color, x, y, ...node }) => {
    if (nameSize > 19) node.label = narrower(node.label);
    const shade = { background: color, border: paper };
    return {
      ...node,
      ...(moved(node) ? { x, y: y * drawing.stretch } : drawing.network.getPosition(node.id)),
      title: asText(hint),
      color: { ...shade, highlight: shade, hover: shade },
      borderWidth: 0,
      borderWidthSelected: 0,
      // In the upper half a name goes above its shape, clear of the lines to the centre.
      font: { ...font(nameSize, "--serif"), vadjust: y < 0 ? -20 - 2 * node.size - nameSize * node.label.split("\n").length : -4, background: x || y ? "none" : paper },
      labelHighlightBold: false,
    };
  });
  const isChosen = (edge) => edge.ends.includes(first) && (!second || edge.ends.includes(second));
  const wordSize = (edge, faint) => (isChosen(edge) || (hasWords && !faint) ? Math.max(13, LEAST_WORDS / scale) : 0);
  const edges = data.edges.map(({ hint, faint, ...edge }) => ({
    ...edge,
    title: asText(hint),
    arrows: { to: { enabled: true, scaleFactor: 0.45 } },
    color: { color: ink, opacity: isChosen(edge) ? 1 : faint ? 0.13 : 0.5, highlight: accent, hover: accent, inherit: false },
    font: { ...font(wordSize(edge, faint), "--sans"), align: "middle" },
    labelHighlightBold: false,
    selectionWidth: 0.5,
    hoverWidth: 0.5,
  }));
  drawing.network.unselectAll(); // or a node that is removed stays selected
  replace(drawing.nodes, nodes);
  replace(drawing.edges, edges);
  Object.assign(drawing, { places, accent });
  const selection = { nodes: second ? [] : data.chosen.filter((id) => places.has(id)), edges: edges.filter(isChosen).map((edge) => edge.id) };
  drawing.network.setSelection(selection, { highlightEdges: false });
  const isNew = drawing.subject !== data.subject;
  drawing.subject = data.subject;
  if (isNew) drawing.fit();
}

export default function ({ parentElement, data: [data], setTriggerValue }) {
  const frame = parentElement.querySelector(".network");
  library().then(() => {
    const drawing = (frame.drawing ??= create(frame));
    drawing.report = (picked) => setTriggerValue("picked", picked);
    drawing.paint = () => paint(frame, drawing, data);
    drawing.paint();
  });
}
