// Fails on any web feature that the oldest browsers we support lack, going by MDN's data.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const require = createRequire(new URL("../.ci/", import.meta.url));
const [data, postcss, ts] = ["@mdn/browser-compat-data", "postcss", "typescript"].map((name) =>
  require(name),
);
const ROOT = fileURLToPath(new URL("../", import.meta.url));
const [firefox] = Object.entries(data.browsers.firefox.releases).find(
  ([, { status }]) => status === "current",
);
const FLOOR = { safari: "16.5", safari_ios: "16.5", firefox };

// Each is used only where it exists, or its lack changes no more than a look.
const OPTIONAL = new Set([
  "@counter-style",
  "CanvasRenderingContext2D.imageSmoothingQuality",
  "cursor",
  "justify-content: safe",
  "resize",
  "scrollbar-width",
]);

const faults = [];

/** @param {string} since @param {string} version */
const reached = (since, version) =>
  since.replace("≤", "").localeCompare(version, "en", { numeric: true }) <= 0;

/** The browsers that lack a feature, even under one of these prefixes. */
function lacking(feature, prefixes = []) {
  const works = (version) => (each) =>
    /\d/.test(each.version_added) &&
    reached(each.version_added, version) &&
    !(each.version_removed && reached(each.version_removed, version)) &&
    !(each.flags || each.alternative_name) &&
    (!each.prefix || prefixes.includes(each.prefix));
  const support = feature?.__compat?.support;
  return Object.keys(support ? FLOOR : {}).filter((name) => ![support[name]].flat().some(works(FLOOR[name])));
}

function check(where, name, feature, prefixes) {
  const browsers = OPTIONAL.has(name) || OPTIONAL.has(name.split(":")[0]) ? [] : lacking(feature, prefixes);
  if (browsers.length)
    faults.push(`${where}: ${browsers.map((each) => `${each} ${FLOOR[each]}`).join(", ")} lacks ${name}`);
}

/** Ours, and those that rule sets bring. */
const filesOf = (kind) =>
  [`static/${kind}`, "combat/rules"].flatMap((folder) =>
    readdirSync(ROOT + folder, { recursive: true })
      .filter((name) => name.endsWith(`.${kind}`))
      .map((name) => `${ROOT}${folder}/${name}`),
  );

function checkScripts() {
  const paths = { "battlemat/sdk.js": [`${ROOT}static/js/sdk.js`] };
  const options = { allowJs: true, checkJs: true, strict: true, target: ts.ScriptTarget.ESNext, paths };
  const program = ts.createProgram(filesOf("js"), options);
  const types = program.getTypeChecker();
  /** A member may be declared on a mixin, and listed under an interface that has it. */
  const owners = (type) => [type.symbol?.name, ...(type.getBaseTypes?.() ?? []).flatMap(owners)];
  for (const file of filesOf("js").map((name) => program.getSourceFile(name))) {
    const where = (node) =>
      `${file.fileName}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
    const isBuiltIn = (node) =>
      types
        .getSymbolAtLocation(node)
        ?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));
    const visit = (node) => {
      if (ts.isPropertyAccessExpression(node) && isBuiltIn(node.name)) {
        const type = types.getApparentType(types.getTypeAtLocation(node.expression).getNonNullableType());
        const member = node.name.text;
        for (const name of [
          node.expression.getText(),
          ...(type.isUnion() ? type.types : [type]).flatMap(owners),
        ]) {
          const owner =
            data.api[name] ?? data.javascript.builtins[name?.replace(/^Readonly|Constructor$/, "")];
          check(where(node), `${name}.${member}`, owner?.[member] ?? owner?.[`${member}_static`]);
        }
      } else if (ts.isIdentifier(node) && node.parent.name !== node && isBuiltIn(node)) {
        check(
          where(node),
          node.text,
          data.api[node.text] ?? data.api.Window[node.text] ?? data.javascript.builtins[node.text],
        );
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
}

function checkStyles() {
  const { properties, selectors, types, "at-rules": atRules } = data.css;
  for (const from of filesOf("css"))
    postcss.parse(readFileSync(from), { from }).walk((node) => {
      const where = `${from}:${node.source.start.line}`;
      if (node.type === "atrule") check(where, `@${node.name}`, atRules[node.name]);
      if (node.type === "rule") {
        for (const [, name] of node.selector.matchAll(/:([a-z-]+)/g))
          check(where, `:${name}`, selectors[name]);
        let outer = node.parent;
        while (outer && outer.type !== "rule") outer = outer.parent;
        if (outer && node.selectors.some((each) => /^[a-z]/i.test(each)))
          faults.push(`${where}: before Safari 17.2, a nested selector cannot start with a name`);
      }
      if (node.type !== "decl" || node.parent.name === "supports") return;
      const prefixes = ["-webkit-"].filter((prefix) =>
        node.parent.some(({ prop }) => prop === prefix + node.prop),
      );
      const property = properties[node.prop];
      check(where, node.prop, property, prefixes);
      for (const [word, call] of node.value.matchAll(/[a-z-]+(\()?/g))
        if (call) check(where, word, types[word.slice(0, -1)] ?? types.color[word.slice(0, -1)]);
        else check(where, `${node.prop}: ${word}`, property?.[word], prefixes);
      if (node.prop === "content" && /"\s*\/\s*"/.test(node.value))
        check(where, "content: alt text", property.alt_text);
    });
}

checkScripts();
checkStyles();
if (faults.length) console.error([...new Set(faults)].join("\n"));
process.exitCode = faults.length ? 1 : 0;
