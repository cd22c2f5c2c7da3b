// What yargs has, but its published types lack.
import "yargs";

declare module "yargs" {
  /** A message that holds a number has a singular and a plural. */
  type Wording = Record<string, string | { one: string; other: string }>;

  interface Argv {
    getGroups(): Record<string, string[]>;
    updateStrings(wording: Wording): this;
    usageConfiguration(options: { "hide-types": boolean }): this;
  }
}
