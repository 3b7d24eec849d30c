export const dependenciesProblems = {
  dependenciesOld:
    'インストール済みのパッケージが古い可能性があります。このタスクの依存関係が変わりましたが、セットアップコマンドはサンドボックス内でしか再実行できません。必要なものは「thorp doctor」で確認できます。',
  dependenciesFailed:
    'このタスクの依存関係が変わり、サンドボックス内でセットアップコマンドが失敗しました。パッケージが足りないか、古い可能性があります。',
}
