// yargs has had this method since version 17.7, but its published types lack it.
import "yargs";

declare module "yargs" {
  interface Argv {
    usageConfiguration(options: { "hide-types": boolean }): this;
  }
}
