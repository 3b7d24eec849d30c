export const terminalProblems = {
  terminalUnknown: 'La session de terminal {{id}} n’existe pas. Lancez « thorp ls --all » pour en voir la liste.',
  terminalEnded: 'Cette session est terminée. Reprenez-la pour continuer.',
  terminalLive: 'Cette session est toujours active. Ouvrez son terminal, ou arrêtez-la d’abord.',
  terminalIdle: 'Cette session ne travaille sur rien : il n’y a rien à interrompre.',
  terminalNoHistory: 'Cette session n’a pas encore de conversation. Envoyez-lui d’abord un message.',
  terminalStartsFresh: 'Cette session n’avait pas de conversation : elle en commence une dans le même dossier.',
  terminalResumedFresh:
    '{{name}} ne connaît plus la conversation précédente : en voici une nouvelle, dans le même dossier. Dites-lui ce qu’il doit savoir.',
  terminalFolderGone:
    'Le dossier {{folder}} a disparu. Remettez-le en place, ou reprenez dans un autre dossier (« thorp resume --folder »).',
  terminalNotReady:
    '{{name}} n’a pas signalé qu’il est prêt : il demande peut-être s’il peut se fier au dossier, ou comment se connecter. Regardez son terminal.',
  terminalDialog:
    '{{name}} affiche une boîte de dialogue à laquelle Thorp ne peut pas répondre. Répondez dans le terminal.',
  terminalHolds: 'Un message attend que {{name}} puisse le recevoir sans toucher à une boîte de dialogue.',
  terminalMessageRefused: 'L’agent a refusé le message. Cherchez la cause dans son terminal, puis renvoyez-le.',
  terminalProviderUnfit: 'Seuls Claude Code et Codex ont leur propre terminal. Choisissez l’un des deux.',
  terminalMessageEmpty: 'Le message n’a pas de texte. Écrivez quelque chose, puis renvoyez-le.',
  terminalNeedsTty:
    'S’attacher exige un terminal en entrée comme en sortie. Lancez la commande dans un terminal, ou utilisez « thorp send ».',
} as const
