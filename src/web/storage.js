// What the browser remembers. Where storage is refused or full, memory stands in until a reload.

/** @template {object} Value */
class Saved {
  /** @type {Value | null} */
  #unsaved = null;

  /**
   * @param {"localStorage" | "sessionStorage"} area
   * @param {string} name
   * @param {Value} defaults
   */
  constructor(area, name, defaults) {
    this.area = area;
    // A proxy may put several servers under one origin.
    this.key = `mancala${location.pathname.replace(/index\.html$/, "")}${name}`;
    this.defaults = defaults;
  }

  /** @returns {Value} Read afresh, because another tab may have written. */
  get() {
    try {
      return (
        this.#unsaved ?? {
          ...this.defaults,
          ...JSON.parse(window[this.area].getItem(this.key) ?? "{}"),
        }
      );
    } catch {
      return this.defaults;
    }
  }

  /** @param {Partial<Value>} changes */
  set(changes) {
    const value = { ...this.get(), ...changes };
    try {
      window[this.area].setItem(this.key, JSON.stringify(value));
      this.#unsaved = null;
    } catch {
      this.#unsaved = value;
    }
  }
}

export const preferences = new Saved("localStorage", "preferences", {
  name: "",
  theme: "auto",
  sound: false,
  animate: true,
});

/** The titles of the lessons that have been solved, by game. */
export const lessonsDone = new Saved(
  "localStorage",
  "lessons",
  /** @type {Record<string, string[] | undefined>} */ ({}),
);

/** The key that stands in for a password. All tabs share it. */
export const login = new Saved("localStorage", "login", { key: "" });

/** The game that the three ways to play start. An empty `game` is the server's default. */
export const setup = new Saved("localStorage", "setup", {
  game: "",
  clock: "",
  level: "2",
  side: "",
  serious: false,
  rated: false,
  public: false,
});

/** `rejoin` is the command that puts this tab back where it was, and `id` is its game. */
export const tab = new Saved("sessionStorage", "tab", {
  rejoin: "",
  id: "",
  claim: 0,
  /** Whose seats it takes, or empty for a guest's. */
  account: "",
  /** Its claims on places in tournaments, by code. */
  places: /** @type {Record<string, number | undefined>} */ ({}),
  mutes: { mute: false },
  chat: /** @type {{ from: string, text: string, seat: number | null }[]} */ ([]),
});

/** @typedef {{ token: string, id?: string, code?: string, over?: boolean, claim?: number, account?: string }} Seat */

const MAX_FINISHED_SEATS = 100;
const savedSeats = new Saved("localStorage", "seats", { list: /** @type {Seat[]} */ ([]) });

/** @returns {Seat[]} The newest first. */
export function seats() {
  return savedSeats.get().list;
}

/** @param {Seat} seat Adds to what is known of its token. */
export function saveSeat(seat) {
  const list = seats();
  const known = list.some(({ token }) => token === seat.token);
  const merged = known
    ? list.map((old) => (old.token === seat.token ? { ...old, ...seat } : old))
    : [{ ...seat, account: tab.get().account }, ...list];
  let finished = 0;
  savedSeats.set({ list: merged.filter(({ over }) => !over || ++finished <= MAX_FINISHED_SEATS) });
}

/** @param {string[]} tokens */
export function forgetTokens(tokens) {
  forget(({ token }) => tokens.includes(token));
}

/** @param {string} name The only account whose tokens may stay, if any. */
export function forgetOtherAccounts(name) {
  forget(({ account }) => Boolean(account) && account !== name);
}

/** @param {(saved: Seat | Place) => boolean} isMeant */
function forget(isMeant) {
  for (const saved of [savedSeats, savedPlaces]) {
    const { list } = saved.get();
    const kept = /** @type {Place[]} */ (list.filter((one) => !isMeant(one)));
    if (kept.length < list.length) saved.set({ list: kept });
  }
}

/**
 * Notes that this tab holds a seat, so that another which missed the news does not take it back.
 * @param {Seat} seat
 */
export function claimSeat(seat) {
  const claim = Math.random();
  tab.set({ claim });
  saveSeat({ ...seat, claim });
}

/**
 * @param {string} token
 * @returns {boolean} Whether this tab was the last to take that seat.
 */
export function holdsSeat(token) {
  const seat = seats().find((saved) => saved.token === token);
  return !seat || seat.claim === tab.get().claim;
}

/**
 * @param {string} id
 * @returns {string | undefined}
 */
export function tokenOf(id) {
  return seats().find((seat) => seat.id === id)?.token;
}

/**
 * Someone's part in an unfinished tournament.
 * @typedef {object} Place
 * @property {string} code
 * @property {string} token
 * @property {string} name
 * @property {string} account Empty for a guest.
 * @property {boolean} isMaker
 * @property {boolean} isSlow
 * @property {number} claim That of the tab which took it last, or 0 once that has closed.
 */

const savedPlaces = new Saved("localStorage", "places", { list: /** @type {Place[]} */ ([]) });

/** @returns {Place[]} */
export function places() {
  return savedPlaces.get().list;
}

/** @param {Place} place */
export function savePlace(place) {
  savedPlaces.set({ list: [...places().filter(({ code }) => code !== place.code), place] });
}
