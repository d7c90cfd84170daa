// Puts the buttons of a board behind one tab stop, with the arrow keys between them.

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {HTMLElement} board */
export function enableArrowKeys(board) {
  board.addEventListener("focusin", ({ target }) => {
    for (const button of buttons(board)) button.tabIndex = button === target ? 0 : -1;
  });
  board.addEventListener("keydown", (event) => {
    const [arrow, from] = [ARROWS[event.key], document.activeElement];
    if (!arrow || !from || event.altKey) return;
    event.preventDefault();
    const [x, y] = centre(from);
    const ahead = buttons(board).flatMap((button) => {
      const [dx, dy] = centre(button).map((coordinate, axis) => coordinate - [x, y][axis]);
      const [along, across] = [
        dx * arrow[0] + dy * arrow[1],
        Math.abs(dx * arrow[1] + dy * arrow[0]),
      ];
      return along > 12 ? { button, distance: along + 3 * across } : [];
    });
    ahead.sort((one, other) => one.distance - other.distance)[0]?.button.focus();
  });
}

/**
 * Unless the user is on the board, its tab stop is the first button that can be played.
 * @param {HTMLElement} board
 */
export function placeTabStop(board) {
  if (board.contains(document.activeElement)) return;
  const all = buttons(board);
  const stop = all.find((button) => button.classList.contains("legal")) ?? all[0];
  for (const button of all) button.tabIndex = button === stop ? 0 : -1;
}

/**
 * @param {HTMLElement} board
 * @returns {HTMLButtonElement[]}
 */
function buttons(board) {
  return [...board.querySelectorAll("button")];
}

/**
 * @param {Element} node
 * @returns {number[]}
 */
function centre(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}
