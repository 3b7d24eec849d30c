export const databaseProblems = {
  databaseUrl:
    'THORP_DATABASE_URL を使用できません。postgres://USER:PASSWORD@HOST:PORT/DATABASE の形式で書き、パスワード内の / ? # @ などの記号はパーセントエンコードしてください。',
  databaseUnreachable: '{{place}} の PostgreSQL に接続できません。サーバーと THORP_DATABASE_URL を確認してください。',
  databaseRefused:
    '{{place}} の PostgreSQL がサインインを拒否しました。THORP_DATABASE_URL のユーザーとパスワードを確認してください。',
  databaseMissing: 'データベース {{place}} は存在しません。作成するか、THORP_DATABASE_URL を修正してください。',
  databaseEncoding:
    'データベース {{place}} には保存できない文字があります。エンコーディングを UTF8 にして作成してください。',
  databaseRights: 'このユーザーは {{place}} にテーブルを作成できません。そのデータベースのオーナーにしてください。',
  databaseLost: '{{place}} の PostgreSQL との接続が切れました。サーバーを確認して、再試行してください。',
  databaseElsewhere:
    'この Thorp は前回、{{place}} の PostgreSQL で動いていました。それを使うには THORP_DATABASE_URL を設定してください。自身のファイルに戻すには、設定せずに一度起動してください。',
  databaseDamaged:
    'データベース {{file}} が破損しています。Thorp を停止し、「thorp import FILE」でエクスポートから復元してください。破損したファイルは別名で残ります。エクスポートがない場合は、docs/database.md の「A damaged database」を参照してください。',
  notText:
    '{{source}} を読み取れません。UTF-8 のテキストでも、BOM 付き UTF-16 のテキストでもありません。UTF-8 に変換してください。',
  standingBy: '別のハブがこのデータベースを使用中です。このハブは待機し、そのハブが終了すると引き継ぎます。',

  nothingToExport: '{{place}} にワークスペースはありません。THORP_HOME と THORP_DATABASE_URL を確認してください。',
  exportExists: '{{path}} はすでに存在します。別の名前にするか、--force で置き換えてください。',
  notAnExport:
    '{{path}} は Thorp のエクスポートではありません。「thorp export」で書き出したファイルを指定してください。',
  exportDamaged:
    '{{path}} は途中で切れているか破損しているため、何もインポートされませんでした。コピーし直すか、別のエクスポートを使ってください。',
  exportNewer:
    '{{path}} は新しいバージョンの Thorp（{{version}}）で書き出されました。インポートするには Thorp を更新してください。',
  importHubRunning:
    '{{place}} でハブが動いています。待機中のハブ、そのハブの順に停止してから、もう一度インポートしてください。',
  importNotEmpty:
    '{{place}} のワークスペースには内容があり、インポートすると置き換わってしまいます。新しい THORP_HOME か空のデータベースにインポートしてください。',
} as const
