export const sandboxProblems = {
  sandboxMissing:
    'bubblewrap または socat がないため、このマシンではサンドボックスを起動できません。「{{command}}」を実行してください。',
  sandboxForbidden:
    'ユーザー名前空間が無効なため、このマシンではサンドボックスを起動できません。「{{command}}」で有効にしてください。',
  sandboxRefused:
    'bubblewrap に作成が許可されていないため、このマシンではサンドボックスを起動できません。コンテナの場合は「--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined」を付けて起動してください。',
  temporaryTaken:
    'サンドボックスに必要なフォルダー {{folder}} は、別のユーザーのものです。削除してから、もう一度お試しください。',
} as const
