export const forgeProblems = {
  forgeUnknown:
    'La branche est poussée, mais Thorp ne reconnaît en {{remote}} ni GitHub, ni GitLab, ni Gitea, ni Forgejo. Ouvrez la pull request vous-même.',
  forgeUnreachable: 'L’API de {{host}} n’a pas répondu. Vérifiez votre connexion, puis relancez.',
  githubSignedOut:
    'Thorp n’a trouvé aucun identifiant accepté par {{host}}. Lancez « gh auth login --hostname {{host}} », puis relancez.',
  giteaSignedOut:
    'Thorp n’a trouvé aucun identifiant accepté par {{host}}. Enregistrez un jeton dans le gestionnaire d’identifiants de git, ou démarrez Thorp avec GITEA_TOKEN et GITEA_URL, puis relancez.',
  forgeDenied:
    '{{host}} ne propose pas les pull requests de {{repository}} à votre compte (statut {{status}}). Vérifiez qu’elles sont activées et qu’il a un accès en écriture, puis relancez.',
  forgeRateLimited: '{{host}} limite vos requêtes. Attendez quelques minutes, puis relancez.',
  pullRequestMoved:
    'La pull request #{{number}} est passée de {{commit}} à {{head}} : elle n’a donc pas été fusionnée. Regardez ce qui a changé, puis redemandez.',
  forgeRefused: '{{host}} a refusé la requête avec le statut {{status}}. Corrigez la cause ci-dessous, puis relancez.',
} as const
