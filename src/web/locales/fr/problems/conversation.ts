export const conversationProblems = {
  conversationGone: '{{name}} n’a plus cette conversation. Réessayez pour en commencer une nouvelle.',
  conversationLive:
    'Cette conversation est ouverte dans un autre programme, par exemple un terminal. Fermez-la, puis réessayez.',
  anewGone:
    'La conversation précédente de @{{handle}} a disparu. Il en commence une nouvelle à partir de l’historique de cette tâche.',
  anewUnusable:
    'La conversation précédente de @{{handle}} a échoué et ne peut pas continuer. Il en commence une nouvelle à partir de l’historique de cette tâche.',
  acpSteering: 'Il ne lit un message qui le réoriente qu’à la fin de son tour.',
  acpResuming:
    'Il ne se souvient d’une tâche que s’il sait reprendre une session. Sinon, il reçoit l’historique de la tâche à chaque relance.',
} as const
