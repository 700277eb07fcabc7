// A runner that is an npm package: finding it, loading it, and noticing that it has changed.

import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { Refused, Unavailable } from "./protocol.mjs";

export class Library {
  /** `folder` is the option `package`. Without it, look in the current folder and its parents. */
  constructor({ name, names, tested, oldest, advice }, folder = nearest(names)) {
    const manifest = folder && readManifest(folder);
    if (!names.includes(manifest?.name)) {
      const place = folder ? `in ${resolve(folder)}` : "under node_modules, here or above";
      throw new Unavailable(
        `${name} was not found ${place}; install it with \`npm install ${name}\`, ` +
          "or name its folder with --adapter-option package=FOLDER",
      );
    }
    Object.assign(this, { name: manifest.name, version: manifest.version, tested, advice });
    this.folder = resolve(folder);
    // A build from source may call itself 0.0.0, however new it is.
    if (isBefore("0.0.0", this.version) && isBefore(this.version, oldest ?? "0.0.0")) {
      throw new Unavailable(`${this} is too old; ${advice}`);
    }
  }

  /** Refuse a release, other than the tested one, whose answer to a failure is not understood. */
  async tryOut(adapter) {
    if (this.version === this.tested) return;
    const [command, timeout] = ["sh -c 'pwd; exit 7'", 30];
    try {
      await adapter.open({ cwd: tmpdir(), timeout });
      const result = await adapter.run({ command, timeout }).finally(() => adapter.close());
      if (!result.timed_out && result.exit_code !== 7 && process.platform !== "win32") {
        throw this.changed("a trial", `\`${command}\` was read as exit code ${result.exit_code}`);
      }
    } catch (error) {
      // What the runner itself does wrong is for the fixtures to say.
      if (!(error instanceof Refused)) throw error;
    }
  }

  toString() {
    return `${this.name} ${this.version}`;
  }

  /** Import one of its files, which must export these functions or classes. */
  async import(file, names) {
    const url = pathToFileURL(join(this.folder, file));
    const module = await this.api(`the import of ${file}`, () => import(url));
    for (const name of names) this.field(file, module, name, "function");
    return module;
  }

  /** Make calls that have no reason to fail, unless the library has changed. */
  async api(method, calls) {
    try {
      return await calls();
    } catch (error) {
      throw this.raised(method, error);
    }
  }

  /** Say what an unexpected exception means. At the tested version, one from inside is its own. */
  raised(method, error) {
    const place = /^ +at (?!.*\bnode:).*:\d+:\d+\)?$/m.exec(error?.stack)?.[0] ?? "";
    const own = [pathToFileURL(realpathSync(this.folder)).href, "node_modules"];
    if (!own.some((folder) => place.includes(folder))) return this.changed(method, error);
    if (this.version === this.tested) return new Refused(String(error));
    return this.changed(method, `its own code threw ${error}, which may also be a bug of its own`);
  }

  /** Return the value at a dotted path in a reply, which must be there and of this type. */
  field(method, reply, path, type) {
    const value = path.split(".").reduce((parent, key) => parent?.[key], reply);
    if (typeof value === type) return value;
    const seen = value == null ? "missing" : `${typeof value}, not ${type}`;
    throw this.changed(method, `the field '${path}' is ${seen}`);
  }

  changed(method, what) {
    if (this.version === this.tested) {
      return new Unavailable(
        `the adapter or the installation needs a fix, since ${this} is the version tested: ` +
          `in ${method}, ${what}`,
      );
    }
    return new Unavailable(
      `${this.name} has changed: in ${method}, ${what} ` +
        `(version seen ${this.version}, version tested ${this.tested}); ${this.advice}`,
    );
  }
}

/** Return what catalog.py knows of a built-in runner, which `asc` passes as the only argument. */
export function catalogRecord() {
  return JSON.parse(process.argv[2]);
}

export function checkOptions(options, known) {
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new Unavailable(
      `unknown --adapter-option '${unknown}'; this adapter takes: ${known.join(", ")}`,
    );
  }
}

/** Give the library a folder for temporary files, where it saves long outputs, and return it. */
export function useScratchFolder() {
  // Under HOME, which `asc` removes even if it has to kill this process.
  const folder = mkdtempSync(join(homedir(), ".asc-"));
  process.env[process.platform === "win32" ? "TEMP" : "TMPDIR"] = folder;
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function nearest(names, from = process.cwd()) {
  const folder = names.map((name) => join(from, "node_modules", name)).find(existsSync);
  return folder ?? (dirname(from) === from ? undefined : nearest(names, dirname(from)));
}

function isBefore(version, other) {
  const release = (text) => /^\d+\.\d+\.\d+/.exec(text)?.[0] ?? "0.0.0";
  return release(version).localeCompare(release(other), "en", { numeric: true }) < 0;
}

function readManifest(folder) {
  try {
    return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  } catch {
    return undefined;
  }
}
