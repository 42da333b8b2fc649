// Checks replies against api/, as a service has bundled it into /openapi.json.

import assert from "node:assert/strict";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

const PROBLEM_TYPE = "application/problem+json";
const contracts = new Map();

export function follow(document, value) {
  if (!value?.$ref) {
    return value;
  }
  const steps = value.$ref.split("/").slice(1);
  const keys = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  const target = keys.reduce((parent, key) => parent[key], document);
  return follow(document, target);
}

/** The schemas that apply to the same value as this one. */
function partsOf(schema) {
  const lists = [schema.allOf, schema.anyOf, schema.oneOf, [schema.then, schema.else]];
  return lists.flat().filter(Boolean);
}

/** The schemas of the values inside this one's value. */
function membersOf(schema) {
  const lists = [Object.values(schema.properties ?? {}), schema.prefixItems];
  return [...lists.flat(), schema.items, schema.additionalProperties].filter(Boolean);
}

function declaresProperties(document, schema) {
  const parts = [...partsOf(schema), ...(schema.$ref ? [follow(document, schema)] : [])];
  return "properties" in schema || parts.some((part) => declaresProperties(document, part));
}

// The API lets a later version add properties, but a test must notice one that is not described.
// An object is closed where it is used, and not where it is defined, so that allOf can extend it.
function closeObjects(document, schema, isWholeValue) {
  if (typeof schema === "object") {
    if (isWholeValue && declaresProperties(document, schema)) {
      schema.unevaluatedProperties ??= false;
    }
    for (const part of partsOf(schema)) {
      closeObjects(document, part, false);
    }
    for (const member of membersOf(schema)) {
      closeObjects(document, member, true);
    }
  }
  return schema;
}

function fits(template, path) {
  const wanted = template.split("/");
  const given = path.split("/");
  const segmentFits = (segment, i) => (segment[0] === "{" ? given[i] : segment === given[i]);
  return wanted.length === given.length && wanted.every(segmentFits);
}

export class Contract {
  #validators = new Map();

  static async of(name, client, options) {
    if (!contracts.has(name)) {
      const { body } = await client.get("/openapi.json", { token: null, unchecked: true });
      contracts.set(name, new Contract(body, options));
    }
    return contracts.get(name);
  }

  constructor(document, { allowsOtherRoutes = false } = {}) {
    this.document = document;
    this.allowsOtherRoutes = allowsOtherRoutes;
    for (const schema of Object.values(document.components.schemas)) {
      closeObjects(document, schema, false);
    }
    this.ajv = addFormats(new Ajv({ strict: false, allErrors: true }));
    this.ajv.addSchema({ $id: "api", components: document.components });
  }

  /** Checks a value, such as a message of a stream, against a schema of the components. */
  checkValue(schemaName, value) {
    this.#validate({ $ref: `#/components/schemas/${schemaName}` }, value, schemaName);
  }

  checkReply(method, url, reply) {
    const what = `${method} ${url} -> ${reply.status}`;
    const type = reply.headers["content-type"]?.split(";")[0];
    const operation = this.#findOperation(method, url.split("?")[0]);
    if (reply.status >= 400 && method !== "HEAD") {
      assert.equal(type, PROBLEM_TYPE, what);
      this.checkValue("Problem", reply.body);
      assert.equal(reply.body.status, reply.status, what);
    }
    if (operation) {
      this.#checkResponse(operation, reply, { what, type, hasBody: method !== "HEAD" });
    } else if (reply.status < 400 && method !== "OPTIONS" && url.startsWith("/v1/")) {
      assert.ok(this.allowsOtherRoutes, `${what}: api/ does not describe this route`);
    }
  }

  #findOperation(method, path) {
    const key = method === "HEAD" ? "get" : method.toLowerCase();
    const { paths } = this.document;
    // A brace sorts after every letter, so a fixed segment comes before a parameter.
    const templates = Object.keys(paths).sort();
    return paths[templates.find((template) => fits(template, path) && paths[template][key])]?.[key];
  }

  #checkResponse({ responses }, reply, { what, type, hasBody }) {
    const range = `${String(reply.status)[0]}XX`;
    const response = follow(
      this.document,
      responses[reply.status] ?? responses[range] ?? responses.default,
    );
    assert.ok(response, `${what}: api/ does not describe this status\n${reply.text}`);
    for (const [name, header] of Object.entries(response.headers ?? {})) {
      const isMissing =
        follow(this.document, header).required && !reply.headers[name.toLowerCase()];
      assert.ok(!isMissing, `${what}: the header ${name} is missing`);
    }
    if (!response.content) {
      assert.equal(reply.text, "", `${what}: api/ describes no body`);
      return;
    }
    assert.ok(response.content[type], `${what}: api/ does not describe the type ${type}`);
    if (hasBody && type.endsWith("json")) {
      this.#validate(response.content[type].schema, reply.body, what);
    }
  }

  #validate(schema, value, what) {
    const key = JSON.stringify(schema);
    if (!this.#validators.has(key)) {
      const closed = JSON.stringify(closeObjects(this.document, JSON.parse(key), true));
      this.#validators.set(key, this.ajv.compile(JSON.parse(closed.replaceAll('"#/', '"api#/'))));
    }
    const validate = this.#validators.get(key);
    if (!validate(value)) {
      const describe = (error) =>
        `${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`;
      const errors = validate.errors.slice(0, 12).map(describe).join("\n");
      assert.fail(`${what} breaks api/:\n${errors}\n${JSON.stringify(value).slice(0, 2000)}`);
    }
  }
}
