export const externalProblems = {
  externalGone:
    'Cette session est terminée, ou Thorp ne la connaît pas. Lancez « thorp ls --all » pour en voir la liste.',
  externalEnded: 'Cette session est terminée. Reprenez-la pour continuer.',
  externalLive:
    'Cette session tourne toujours là où elle a été lancée. Arrêtez-la d’abord, pour ne pas l’ouvrir deux fois.',
  externalKilled:
    '{{name}} a été arrêté en plein travail. Vérifiez ce qu’il a laissé, et reprenez la session pour continuer.',
  externalNoHistory: 'Cette session n’a pas encore de conversation. Elle en aura une après son premier prompt.',
  externalNoTerminal:
    'Cette session a été lancée hors de Thorp, où se trouve son terminal. Pour l’avoir ici, arrêtez-la puis reprenez-la.',
  externalAnswerThere:
    'Thorp ne peut pas répondre à {{name}} d’ici. Répondez dans le terminal ou l’application où il tourne.',
  externalAnswerAttached: 'Thorp ne peut pas répondre à une session en arrière-plan. Répondez après « {{command}} ».',
  externalInterruptThere:
    '{{name}} ne peut pas être interrompu de l’extérieur. Appuyez sur Échap là où il tourne, ou arrêtez la session.',
  externalIdle: 'Cette session ne travaille sur rien : il n’y a rien à interrompre.',
  externalPeerMessage:
    'Ceci passe par un protocole non officiel. Pour Claude Code, le message vient d’une autre session et non de vous, et ses paramètres peuvent le retenir ou le refuser.',
  externalQueuedMessage: 'Codex prend le message dans sa file dès qu’il est libre, ce qui peut demander dix secondes.',
  externalNoInbox: 'Cette session n’accepte pas de messages de l’extérieur. Écrivez là où elle tourne.',
  externalMessageEmpty: 'Le message n’a pas de texte. Écrivez quelque chose, puis renvoyez-le.',
  externalRefused: '{{name}} ne l’a pas accepté. Vérifiez que la session est toujours active, puis réessayez.',
  externalShared:
    'Le processus de cette session en fait tourner d’autres. Mettez-y fin dans l’application qui l’a lancée.',
  externalOnDaemon:
    'Le démon partagé de Codex fait tourner cette session avec d’autres, et ne peut pas en arrêter une seule. Interrompez-la et quittez son terminal ; elle prend fin une minute plus tard.',
  externalUnverified:
    'Thorp ne sait pas avec certitude de quel processus il s’agit, et n’envoie donc aucun signal. Arrêtez-le là où il tourne.',
  externalNotStopped:
    '{{name}} tourne toujours, et appartient peut-être à un autre utilisateur. Arrêtez-le là où il tourne.',
  indexLimitInvalid:
    'THORP_INDEX_MB vaut « {{value}} ». Indiquez un nombre de mégaoctets, 1 ou plus, et redémarrez Thorp.',
} as const
