export const databaseProblems = {
  databaseUrl:
    'THORP_DATABASE_URL cannot be used. Write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, with characters such as / ? # @ in the password percent-encoded.',
  databaseUnreachable: 'PostgreSQL at {{place}} cannot be reached. Check the server, and THORP_DATABASE_URL.',
  databaseRefused: 'PostgreSQL at {{place}} refused the sign-in. Check the user and password in THORP_DATABASE_URL.',
  databaseMissing: 'The database {{place}} does not exist. Create it, or correct THORP_DATABASE_URL.',
  databaseEncoding: 'The database {{place}} cannot hold all text. Create it with the encoding UTF8.',
  databaseRights: 'This user may not create tables in {{place}}. Make it the owner of that database.',
  databaseLost: 'The connection to PostgreSQL at {{place}} was lost. Check the server, then try again.',
  databaseElsewhere:
    'This Thorp last ran on PostgreSQL at {{place}}. Set THORP_DATABASE_URL to use that, or start Thorp once without it to go back to its own file.',
  databaseDamaged:
    'The database {{file}} is damaged. Stop Thorp, then restore an export with "thorp import FILE", which keeps the damaged file aside. With no export, see "A damaged database" in docs/database.md.',
  notText:
    'Thorp cannot read {{source}}: it is not text in UTF-8, or in UTF-16 with a byte order mark. Convert it to UTF-8.',
  standingBy: 'Another hub is using this database. This one stands by, and takes over when the other stops.',

  nothingToExport: 'There is no workspace in {{place}}. Check THORP_HOME and THORP_DATABASE_URL.',
  exportExists: '{{path}} exists already. Choose another name, or replace it with --force.',
  notAnExport: '{{path}} is not a Thorp export. Give a file that "thorp export" wrote.',
  exportDamaged: '{{path}} is cut short or damaged, so nothing was imported. Copy it again, or use another export.',
  exportNewer: '{{path}} was written by a newer Thorp ({{version}}). Upgrade Thorp to import it.',
  importHubRunning: 'A hub is running on {{place}}. Stop any standby and then that hub, and import again.',
  importNotEmpty:
    'The workspace in {{place}} has content, which an import would replace. Import into a new THORP_HOME or an empty database.',
} as const
