export const roomProblems = {
  notARoom: '#{{name}} est un canal ordinaire. Seul un salon de projet a un bouton d’arrêt et un budget.',
  peersUnenforced:
    'Un agent ACP ne peut pas être limité à la lecture : les autres agents ne peuvent donc pas lui parler hors d’un salon de projet.',
  turnLimitReached:
    'Les agents ont pris {{turns}} tours ici sans personne. Publiez un message pour les laisser continuer.',
  roomStopped:
    '#{{name}} est à l’arrêt, donc personne n’a été réveillé. Relancez le salon, puis mentionnez de nouveau l’agent.',
  roomSwitched: '{{name}} a arrêté ce salon. Rien ne s’y réveille tant qu’un membre ne l’a pas relancé.',
  roomResumed: '{{name}} a relancé ce salon.',
  noSuchPrice: 'Aucun prix n’a été donné au modèle {{model}}. « thorp price list » indique ceux qui en ont un.',
  budgetReached:
    'Ce salon a dépensé son budget de {{budget, currency(USD)}} et s’est arrêté. Augmentez le budget, puis relancez-le.',
  stoppedBySwitch:
    '@{{handle}} a été arrêté avec le salon. Relancez le salon, puis réessayez ou mentionnez-le dans ce fil.',
  stoppedByPeers:
    '@{{handle}} a été arrêté, car il est désormais en lecture seule dans ce canal. Réessayez, ou mentionnez-le dans ce fil.',
  exchangePaused:
    'Les agents ont atteint la limite de tours sans message d’une personne ({{turns, number}}) : @{{handle}} attend. {{name}} peut poursuivre depuis le bureau.',
  exchangeEnded: 'L’échange a été clos, donc @{{handle}} n’a pas été réveillé. Mentionnez-le pour continuer.',
  wakeUnknown: '« {{name}} » n’a été ni réveillé ni averti : aucun agent ni membre de ce canal ne porte ce nom.',
  wakeSelf: '@{{handle}} n’a pas été réveillé : un agent ne peut pas se réveiller lui-même.',
  wakeClosed:
    '@{{handle}} n’a pas été réveillé : son propriétaire n’a pas autorisé les autres agents à lui parler ici.',
  wakeLimit:
    '@{{handle}} n’a pas été réveillé : ici, le nombre d’agents réveillés par message est limité à {{limit, number}}.',
  wakeProgress: '@{{handle}} n’a pas été réveillé : seul un message final réveille un agent.',
  wakeHalted: '@{{handle}} n’a pas été réveillé : ce salon est à l’arrêt.',
  wakeUnfinished:
    '@{{handle}} n’a pas été réveillé : l’exécution qui le demandait n’a pas abouti. Mentionnez-le pour continuer.',
} as const
