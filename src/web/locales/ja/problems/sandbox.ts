export const sandboxProblems = {
  sandboxMissing:
    'bubblewrap または socat がないため、このマシンではサンドボックスを起動できません。「{{command}}」を実行してください。',
  sandboxForbidden:
    'ユーザー名前空間が無効なため、このマシンではサンドボックスを起動できません。「{{command}}」で有効にしてください。',
  sandboxRefused:
    'bubblewrap に作成が許可されていないため、このマシンではサンドボックスを起動できません。コンテナの場合は「--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined」を付けて起動してください。',
  temporaryTaken:
    'サンドボックスに必要なフォルダー {{folder}} は、別のユーザーのものです。削除してから、もう一度お試しください。',
  deniedUnattended: 'この実行では承認できる人がいなかったため、次の操作は拒否されました。',
  unattendedAsk:
    'レベル ask は人の回答を待つため、無人では使えません。sandbox、read、edit、run のいずれかを選んでください。',
  approvedOnceOnly: 'このリクエストは一度だけ承認でき、タスク全体には許可できません。',
  onlyHostsKept: 'チャンネルに保存できるのはホストだけです。代わりに、このタスクで許可してください。',
  noSuchGrant: 'このタスクに許可 {{id}} はありません。すでに終了している可能性があります。',
  chosenOnMachine:
    '参加しているマシンは、この選択をハブからは受け付けません。そのマシンの CLI でフォルダーを信頼し、ファイルは .worktreeinclude に書いてください。',
  fileNotProposed: '{{path}} は提案されたファイルではありません。.worktreeinclude に書いてください。',
  choiceNeedsOwnAgent:
    'モデルと推論の強さは、自分の Claude Code または Codex のエージェント 1 つに対して選びます。1 つだけメンションしてください。',
  modelNotOffered: '@{{handle}} の CLI にモデル {{name}} はありません。次から選んでください。',
  effortNotOffered:
    '@{{handle}} のモデルに推論の強さ {{name}} はありません。指定を外すか、使えるものを選んでください。',
  checkSandbox: 'サンドボックスを起動できます。',
} as const
