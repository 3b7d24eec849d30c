export const conversationProblems = {
  conversationGone: '{{name}} にこの会話は残っていません。もう一度試すと、新しい会話を始めます。',
  conversationLive:
    'この会話はターミナルなど別のプログラムで開かれています。そちらを閉じてから、もう一度お試しください。',
  anewGone: '以前の会話が残っていないため、@{{handle}} はこのタスクの履歴をもとに新しい会話を始めます。',
  anewUnusable: '以前の会話がエラーで続けられないため、@{{handle}} はこのタスクの履歴をもとに新しい会話を始めます。',
  acpSteering: '作業中に送ったメッセージは、ターンが終わってから読みます。',
  acpResuming:
    'タスクを覚えているのは、セッションを再開できる場合だけです。できない場合は、続きの依頼にタスクの履歴を添えます。',
} as const
