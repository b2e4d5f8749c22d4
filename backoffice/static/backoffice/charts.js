// Draws the dashboard's charts, with the Chart.js that the theme loads.

const COLOURS = ["#0f9d76", "#3b76e0", "#e08a1e", "#8b93a1", "#b45bd6", "#d9485f"];
const BAND = "rgb(59 118 224 / 16%)";
const read = (id) => JSON.parse(document.getElementById(id).textContent);
const labels = read("labels");

Object.assign(Chart.defaults, { color: "#7d8696", borderColor: "rgb(125 134 150 / 18%)", animation: false });
Chart.defaults.font.family = "Inter, sans-serif";

function dataset(kind, { name, marks, texts }, place) {
  const colour = COLOURS[place % COLOURS.length];
  const line = { label: name, data: marks, texts, borderColor: colour, backgroundColor: colour, borderWidth: 2 };
  line.pointRadius = labels.length > 1 ? 0 : 4;
  if (kind === "stacked") return { ...line, borderWidth: 0, maxBarThickness: 48 };
  if (kind !== "band" || place === 0) return line;
  if (place === 1) return { ...line, borderDash: [5, 4] };
  return { ...line, borderWidth: 0, backgroundColor: BAND, fill: place === 2 && "+1", edge: true };
}

read("charts").forEach(({ kind, series }, place) => {
  const stacked = kind === "stacked";
  new Chart(document.querySelectorAll(".charts canvas")[place], {
    type: stacked ? "bar" : "line",
    data: { labels, datasets: series.map((each, place) => dataset(kind, each, place)) },
    options: {
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      scales: {
        x: { stacked, grid: { display: false }, ticks: { maxRotation: 0, maxTicksLimit: 8 } },
        y: { stacked, beginAtZero: kind !== "band", ticks: kind === "lines" ? { precision: 0 } : {} },
      },
      plugins: {
        legend: { labels: { boxWidth: 12, filter: (item, { datasets }) => !datasets[item.datasetIndex].edge } },
        tooltip: { callbacks: { label: ({ dataset, dataIndex }) => `${dataset.label}: ${dataset.texts[dataIndex]}` } },
      },
    },
  });
});
