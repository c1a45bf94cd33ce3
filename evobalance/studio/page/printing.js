// The dialog that opens the cards for the table.
import { token } from "./api.js";
import { design } from "./design.js";
import { offer, onClick, partOf } from "./dom.js";

const dialog = partOf(HTMLDialogElement, "#print");
const [all, players] = ["all", "players"].map((name) => partOf(HTMLSelectElement, `#print [name=${name}]`));

export function startPrinting() {
  onClick("#open-print", () => {
    const sizes = design.players.map((count) => [count, `${count} players`]);
    offer(players, sizes, 4);
    dialog.showModal();
  });
  onClick("#print .main", () => {
    open(`/print?${new URLSearchParams({ token, all: all.value, players: players.value })}`);
    dialog.close();
  });
}
