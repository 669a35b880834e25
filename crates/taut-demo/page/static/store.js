// Keeps the scenes in IndexedDB, since a large one is past what localStorage holds.

const STORE = "scenes";
/** The keys whose latest text the browser has refused. */
const refused = new Set();
let database;

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Each text after its key. There are none if the browser allows no storage. */
export async function kept() {
  try {
    const opening = indexedDB.open("taut-playground");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = await done(opening);
    return await done(database.transaction(STORE).objectStore(STORE).getAll());
  } catch {
    return [];
  }
}

export function keep(key, text) {
  try {
    const transaction = database.transaction(STORE, "readwrite");
    transaction.onabort = () => refused.add(key);
    transaction.oncomplete = () => refused.delete(key);
    transaction.objectStore(STORE).put([key, text], key);
    transaction.commit();
  } catch {
    refused.add(key);
  }
}

// Work that could not be kept is not left without a question.
addEventListener("beforeunload", (event) => refused.size > 0 && event.preventDefault());
