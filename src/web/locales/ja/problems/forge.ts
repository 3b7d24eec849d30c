export const forgeProblems = {
  forgeUnknown:
    'ブランチはプッシュしましたが、{{remote}} を GitHub、GitLab、Gitea、Forgejo のいずれとも認識できません。プルリクエストはご自身で作成してください。',
  forgeUnreachable: '{{host}} の API が応答しませんでした。接続を確認して、再試行してください。',
  githubSignedOut:
    '{{host}} で使える認証情報が見つかりません。「gh auth login --hostname {{host}}」を実行して、再試行してください。',
  giteaSignedOut:
    '{{host}} で使える認証情報が見つかりません。git の認証情報ヘルパーにトークンを保存するか、GITEA_TOKEN と GITEA_URL を設定して Thorp を起動してから、再試行してください。',
  forgeDenied:
    'お使いのアカウントでは、{{host}} の {{repository}} でプルリクエストを利用できません（ステータス {{status}}）。機能が有効で、書き込み権限があることを確認して、再試行してください。',
  forgeRateLimited: '{{host}} がリクエストを制限しています。数分待ってから再試行してください。',
  pullRequestMoved:
    'プルリクエスト #{{number}} が {{commit}} から {{head}} に進んだため、マージしませんでした。変更を確認して、もう一度依頼してください。',
  forgeRefused:
    '{{host}} がステータス {{status}} でリクエストを拒否しました。以下の原因を解消して、再試行してください。',
} as const
