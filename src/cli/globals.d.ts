/** The version in package.json, put in by the build. */
declare const THORP_VERSION: string
