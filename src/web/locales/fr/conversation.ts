export const conversation = {
  steering: {
    steers: 'Réoriente @{{handle}} pendant son travail',
    steersLater: '@{{handle}} le lira à la fin de son tour',
    queues: 'Attend que @{{handle}} ait terminé',
    queue: 'Mettre en attente',
    steer: 'Réorienter plutôt',
    receipt: { held: 'En attente de @{{handle}}', sent: 'Envoyé à @{{handle}}', read: 'Lu par @{{handle}}' },
    answered: 'traité dans sa réponse',
    ended: 'l’exécution s’est arrêtée avant la fin',
  },
  context: { full: 'Contexte rempli à {{share}}', tokens: '{{used, number}} tokens sur {{size, number}}' },
} as const
