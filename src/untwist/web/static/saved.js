// Saved work. Each browser tab has a record of its own, so no tab can overwrite another's.
// sessionStorage carries it over a reload, and localStorage keeps it when the tab has closed.

const OWN = "untwist.2.work";
const KEPT = "untwist.2.work.";
const MOST_KEPT = 30;

// The page still works where storage is forbidden or full.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const freshId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

// Version 1 had one record for all tabs, with a key for each part. It is read and never written.
function versionOne() {
  const [cube, pasted, pen, tab] = ["cube", "pasted", "pen", "tab"].map((name) =>
    attempt(() => JSON.parse(localStorage.getItem(`untwist.1.${name}`))),
  );
  if (!cube && !pasted && !pen) return [];
  const { history, ...now } = cube ?? {};
  const past = Array.isArray(history) ? history.map((earlier) => ({ cube: earlier })) : [];
  return [{ time: 0, parts: { cube: { now, past }, pasted, pen, tab } }];
}

// The latest first.
function kept() {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(KEPT))) ?? [];
  const records = keys.map((key) => attempt(() => JSON.parse(localStorage.getItem(key))));
  return records.filter((record) => record?.parts).sort((a, b) => b.time - a.time);
}

function opening() {
  const before = attempt(() => JSON.parse(sessionStorage.getItem(OWN)));
  // A duplicated tab inherits sessionStorage, so only a reload may keep the record's id.
  if (before?.parts && performance.getEntriesByType("navigation")[0]?.type === "reload") return before;
  return { id: freshId(), parts: before?.parts ?? [...kept(), ...versionOne()][0]?.parts ?? {} };
}

const holdForReload = (record) => attempt(() => sessionStorage.setItem(OWN, JSON.stringify(record)));

const own = opening();
let isLeaving = false;
holdForReload(own);

export const saved = {
  get: (name) => own.parts[name],

  set(name, value) {
    if (isLeaving) return;
    own.parts[name] = value;
    own.time = Date.now();
    holdForReload(own);
    attempt(() => localStorage.setItem(KEPT + own.id, JSON.stringify(own)));
    this.onSave?.();
  },

  others: () => [...kept(), ...versionOne()].filter(({ id }) => id !== own.id),

  open({ parts }) {
    isLeaving = true;
    holdForReload({ id: freshId(), parts });
    location.reload();
  },

  forgetTheOldest() {
    for (const { id } of kept().slice(MOST_KEPT)) attempt(() => localStorage.removeItem(KEPT + id));
  },
};
