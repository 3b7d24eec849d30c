export const externalProblems = {
  externalGone: 'このセッションは終了したか、Thorp が把握していません。「thorp ls --all」で一覧を確認してください。',
  externalEnded: 'このセッションは終了しました。続けるには再開してください。',
  externalLive: 'このセッションは、開始した場所でまだ動いています。二重に開かないよう、先に停止してください。',
  externalKilled: '{{name}} は作業の途中で終了されました。残された内容を確認し、続けるには再開してください。',
  externalNoHistory: 'このセッションにはまだ会話がありません。最初のプロンプトのあとに表示されます。',
  externalNoTerminal:
    'このセッションは Thorp の外で開始されたため、ターミナルもそちらにあります。ここで使うには、停止してから再開してください。',
  externalAnswerThere: 'ここからは {{name}} に回答できません。動かしているターミナルかアプリで回答してください。',
  externalAnswerAttached:
    'バックグラウンドのセッションには Thorp から回答できません。「{{command}}」を実行してから回答してください。',
  externalInterruptThere:
    '{{name}} は外部から中断できません。動いている場所で Esc を押すか、セッションを停止してください。',
  externalIdle: 'このセッションは作業中ではないため、中断するものがありません。',
  externalPeerMessage:
    '非公式のプロトコルを使います。Claude Code には、あなたではなく別のセッションからのメッセージとして伝わり、設定によっては保留または拒否されます。',
  externalQueuedMessage: 'Codex は手が空いたときにキューからメッセージを受け取ります。10 秒ほどかかることがあります。',
  externalNoInbox: 'このセッションは外部からのメッセージを受け付けません。動いている場所で入力してください。',
  externalMessageEmpty: 'メッセージに本文がありません。入力して、もう一度送ってください。',
  externalRefused: '{{name}} が受け付けませんでした。セッションがまだ動いていることを確認して、再試行してください。',
  externalShared: 'このセッションのプロセスは、ほかのセッションも動かしています。開始したアプリで終了してください。',
  externalOnDaemon:
    'このセッションは Codex の共有デーモンで動いており、単独では終了できません。中断してターミナルを閉じると、1 分後に終了します。',
  externalUnverified:
    'どのプロセスか確実には分からないため、Thorp はシグナルを送りません。動いている場所で終了してください。',
  externalNotStopped:
    '{{name}} はまだ動いています。別のユーザーのものかもしれません。動いている場所で終了してください。',
  indexLimitInvalid:
    'THORP_INDEX_MB が「{{value}}」になっています。1 以上のメガバイト数を設定して、Thorp を再起動してください。',
} as const
