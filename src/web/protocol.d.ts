// The events of protocol.md, as far as the page reads them. Only the type checker loads this file.

export type Side = "south" | "north";
export type Card = { number: number; heads: number };
export type Mark = { symbol: string; meaning: string; owner: number | null; hollow: boolean };
export type Pit = { place: number; label: string; seeds: number; mark?: Mark };
export type Row = { side: Side; label: string; pits: Pit[] };
export type Store = {
  place: number;
  side: Side;
  end: "left" | "right";
  seeds: number;
  reserve?: true;
};

export type PitsLayout = {
  kind: "pits";
  rows: Row[];
  ends?: Pit[];
  stores: Store[];
  seats: [number, number];
  sowing: "anticlockwise" | "clockwise" | null;
  fixed: boolean;
  notes: string[];
};
export type CardsLayout = {
  kind: "cards";
  rows: Card[][];
  row_length: number;
  hand: Card[];
  chosen: Card | null;
  shown: Card[];
  heads: number[];
  choosing: number[];
  notes: string[];
};
export type Layout = PitsLayout | CardsLayout;

export type Step =
  | { step: "lift"; from: number; seeds: number }
  | { step: "sow"; into: number[] }
  | { step: "capture" | "sweep"; from: number; seeds: number; to: number | null; to_hand?: true }
  | { step: "reset" }
  | { step: "reveal"; cards: Card[] }
  | { step: "take"; seat: number; row: number; heads: number }
  | { step: "put"; seat: number; card: Card; row: number };

export type Target = { pit?: number; card?: number; row?: number };
export type Choice = { move: string; target: Target | null; caption: string; lands: number | null };

export type Lead = { ply: number; seat: number; lead: number };
export type Mistake = {
  ply: number;
  seat: number;
  better: string;
  target: Target | null;
  blunder: boolean;
  text: string;
};

export type Terms = {
  game: string;
  clock: string | null;
  days?: number;
  serious?: true;
  rated?: true;
  public?: true;
  keep?: true;
  position?: object;
};
export type Result = { winners: number[] | null; score: number[]; reason: string };
export type Rating = { rating: number; provisional: boolean };
export type Ratings = (Rating | null)[];
export type Listing = Terms &
  Partial<Result> & {
    id?: string;
    players: string[];
    ratings?: Ratings;
    tournament?: string;
    date?: string;
  };
export type OwnGame = Listing & {
  id: string;
  seat: number;
  token: string;
  your_move: boolean;
  status: "waiting" | "playing" | "paused" | "over";
  time_left_ms: number | null;
  code?: string;
};
export type Option = {
  name: string;
  default: string;
  help: string;
  min?: number;
  max?: number;
  words?: string[];
  value?: string;
};
export type GameInfo = {
  name: string;
  title: string;
  group: string;
  summary: string;
  sides: boolean;
  undo: boolean;
};
export type PrivateTable = Terms & {
  code: string;
  players: string[];
  seats: number;
  ratings?: Ratings;
  side?: Side;
  token?: string;
  to?: string;
};
export type Strength = Rating & {
  deviation: number;
  games: number;
  wins: number;
  draws: number;
  losses: number;
};
export type LadderRow = Strength & { rank: number; name: string };
export type PastRating = { time: number; rating: number };
export type Person = {
  name: string;
  status: string;
  account?: true;
  rating?: Rating;
  game?: string;
};
export type TournamentRow = {
  code: string;
  status: "open" | "running" | "finished";
  round: number;
  rounds: number;
  system: "swiss" | "robin";
  games: string[];
  clock: string;
  rated: boolean;
  maker: string;
  entrants: number;
  entry_open: boolean;
  token?: string;
};
export type Standing = {
  name: string;
  rank: number;
  points: number;
  buchholz: number | null;
  sb: number;
  rating?: Rating;
  withdrawn?: true;
};
export type BoardRow = {
  south: string;
  north: string | null;
  id: string | null;
  result: string | null;
};
export type RoundResult = {
  opponent: number | null;
  side: Side;
  points: number | null;
  forfeit?: true;
  id?: string;
};
export type Sanction = {
  kind: "ban" | "silence";
  name: string | null;
  address: string | null;
  date: string;
};
export type Told = { ply: number; seat: number; move: string; text: string };
export type Course = { game: string; title: string; lessons: string[] };
type Offer = { seat: number; open: boolean; status: string; text: string };

type Keys = {
  hello: { name: string; game: string; url: string | null; page?: string; build: string };
  named: { name: string };
  settings: { mute: boolean; muted?: string[]; mute_spectators?: true };
  games: { games: GameInfo[] };
  rules: {
    game: string;
    paragraphs: string[];
    sources?: string[];
    options: Option[];
    seats: number;
    layout: Layout;
  };
  waiting: Terms & { needed: number };
  hosted: PrivateTable;
  seating: PrivateTable;
  invitation: PrivateTable & { started: boolean };
  qr: { rows: string[] };
  challenge: Terms & {
    from: string;
    to: string;
    side: Side | "random" | null;
    open: boolean;
    status: string;
    incoming: boolean;
    ratings?: Ratings;
    kept?: true;
  };
  lobby_chat: { from: string; text: string };
  tables: { tables: Listing[]; total: number; waiting: Listing[] };
  who: { people: Person[]; total: number };
  history: { games: Listing[] };
  mine: {
    games: OwnGame[];
    finished: OwnGame[];
    gone: string[];
    tournaments?: TournamentRow[];
    challenges?: Keys["challenge"][];
  };
  record: { id: string; text: string };
  replay: Listing & {
    id: string;
    seat: number | null;
    ply: number;
    plies: number;
    previous: number | null;
    next: number | null;
    to_move: number[];
    layout: Layout;
    steps: Step[];
    story: Told[];
  };
  review: { moves: Lead[]; mistakes: Mistake[]; next: number | null };
  pasted: { number: number; games: number; fault: string | null };
  lessons: { games: Course[] };
  lesson: Course & {
    number: number;
    cause: string;
    paragraphs: string[];
    played: { text: string; steps: Step[]; layout: Layout }[];
    comment: string | null;
    answer: string | null;
    task: string | null;
    closing: string | null;
    players: string[];
    layout: Layout;
    choices: Choice[];
  };
  start: Terms & {
    id: string;
    players: string[];
    ratings?: Ratings;
    tournament?: string;
    round?: number;
    bots: number[];
    seat: number | null;
    token: string | null;
    text: string;
  };
  state: {
    ply: number;
    to_move: number[];
    ask: number | null;
    last: { seat: number; move: string | null } | null;
    clocks: number[] | null;
    ticking: number[];
    cause: string;
    layout: Layout;
    steps: Step[];
    choices: Choice[];
    question: string | null;
    text: string;
  };
  over: Result & { text: string };
  offer: Offer & { kind: string };
  pause_offer: Offer;
  paused: { paused: boolean; waiting_for: number[]; text: string };
  presence: {
    seat: number;
    present: boolean;
    grace_ms: number | null;
    no_show?: boolean;
    text: string;
  };
  stand_in: { seat: number; reason: string; text: string };
  reclaimed: { seat: number; text: string };
  renamed: { seat: number; name: string; text: string };
  hinted: { text: string };
  storage: { working: boolean; text: string };
  chat: { from: string; text: string; seat: number | null };
  hint: { move: string; reason: string };
  closed: { unfinished: boolean };
  kept: { token: string };
  left: object;
  logged_in: { name: string; key: string; cause: string; ephemeral?: true };
  logged_out: { reason: string };
  ratings: { game: string; players: LadderRow[]; total: number; own: LadderRow | null };
  profile: {
    name: string;
    since: string;
    ratings: (Strength & { game: string; history: PastRating[] })[];
    games: Listing[];
  };
  rated: { id: string; players: (Rating & { name: string; change: number })[] };
  tournament: TournamentRow & {
    cause: string;
    players: string[];
    break_ms: number;
    held: boolean;
    next_round_ms: number | null;
    ending: string | null;
    you: { name: string; maker: boolean; playing: boolean; guest: boolean } | null;
    ephemeral?: true;
  };
  tournaments: { tournaments: TournamentRow[]; total: number };
  pairing: Terms & {
    code: string;
    round: number;
    rounds: number;
    kind: string;
    opponent: string | null;
    rating: Rating | null;
    side: Side | null;
    board: number | null;
    grace_ms: number | null;
  };
  standings: { code: string; round: number; players: Standing[]; boards: BoardRow[] };
  crosstable: {
    first: number;
    next: number | null;
    games: string[];
    players: { name: string; points: number; results: (RoundResult | null)[] }[];
  };
  records: { text: string };
  csv: { text: string };
  operator: { text: string; password?: string };
  sanctions: { sanctions: Sanction[]; total: number };
  announcement: { text: string };
  ok: { tag: string };
  error: { code: string; message: string; tag?: string };
  bye: { reason: string };
};

export type Events = { [Name in keyof Keys]: { event: Name } & Keys[Name] };
export type ServerEvent = Events[keyof Events];
