// The same JSON as another library would write it.

export function withKeysReversed(document) {
  const isObject = (value) => value?.constructor === Object;
  return JSON.parse(JSON.stringify(document), (_, value) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );
}
