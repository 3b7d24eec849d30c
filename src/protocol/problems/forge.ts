export const forgeProblems = {
  forgeUnknown:
    'The branch is pushed, but {{remote}} is not a GitHub, GitLab, Gitea or Forgejo that Thorp recognises. Open the pull request yourself.',
  forgeUnreachable: 'The API of {{host}} did not answer. Check your connection, then retry.',
  githubSignedOut: 'Thorp found no sign-in that {{host}} accepts. Run "gh auth login --hostname {{host}}", then retry.',
  giteaSignedOut:
    "Thorp found no sign-in that {{host}} accepts. Store a token for it in git's credential helper, or start Thorp with GITEA_TOKEN and GITEA_URL set, then retry.",
  forgeDenied:
    '{{host}} does not offer pull requests in {{repository}} to your sign-in (status {{status}}). Check that they are switched on and that it has write access, then retry.',
  forgeRateLimited: '{{host}} is limiting your requests. Wait a few minutes, then retry.',
  pullRequestMoved:
    'Pull request #{{number}} is at {{head}} now, no longer at {{commit}}, so it was not merged. Look at what changed, then ask again.',
  forgeRefused: '{{host}} refused the request with status {{status}}. Fix the cause below, then retry.',
} as const
