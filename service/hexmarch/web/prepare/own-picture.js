// The picture of a GM's own map, one for each campaign. It is kept in this browser, and never sent.

const STORE = "pictures";

export const isPicture = (file) => file.type.startsWith("image/");

export const decoded = (file) =>
  createImageBitmap(file).catch(() => {
    throw new Error("This picture cannot be read. Save it as PNG, JPEG or WebP.");
  });

function inStore(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("hexmarch", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = use(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** Resolves to `{ file, fit }`, if the game has a picture. */
export const keptPicture = (id) => inStore("readonly", (store) => store.get(id));
export const keepPicture = (id, kept) => inStore("readwrite", (store) => store.put(kept, id));
export const forgetPicture = (id) => inStore("readwrite", (store) => store.delete(id));
