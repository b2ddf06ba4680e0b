// A name on the board opens that player's card. The board is shared, so only the menu knows who is asking.
document.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-player-card]");
  if (!name) return;
  const address = document.getElementById("players").getAttribute("hx-get");
  htmx.ajax("GET", address, { source: name, swap: "none", values: { of: name.dataset.playerCard } });
});
