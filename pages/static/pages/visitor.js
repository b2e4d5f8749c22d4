// What the server told this page about its player.

export const visitor = JSON.parse(document.getElementById("visitor")?.textContent ?? "null");
