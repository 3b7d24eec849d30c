export const trust = {
  confirmation: {
    waiting: 'En attente de confirmation sur sa machine',
    hint: 'Le hub de votre équipe le demande. Ce qui suit vient de cette machine elle-même. Ne confirmez que ce que vous attendiez.',
    withdraw: 'Retirer',
    later: 'Vous pouvez changer cela avec « thorp host allow » et « thorp host forbid ».',
    step: { title: 'Sortir du bac à sable ?', approve: 'Confirmer', deny: 'Refuser' },
    setup: {
      title: 'Utiliser votre configuration pour le hub de l’équipe ?',
      approve: 'La charger',
      deny: 'S’en passer',
    },
    trust: {
      title: 'Garder votre confiance au hub de l’équipe ?',
      approve: 'Lui faire confiance',
      deny: 'Le limiter au bac à sable',
    },
    setupLeftOut:
      'Sa machine ne confie pas votre configuration à ce hub. Lancez-y : thorp host allow --trust-hub setup',
    confined: 'Ce qui sort du bac à sable se confirme sur la machine',
    trusted: 'Elle confie à ce hub {{powers}}',
    power: {
      answers: 'les réponses',
      runs: 'les exécutions hors du bac à sable',
      setup: 'la configuration de son propriétaire',
      merges: 'les fusions et les push retenus',
    },
  },
} as const
