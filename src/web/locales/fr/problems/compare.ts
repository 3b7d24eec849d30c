export const compareProblems = {
  noSuchComparison: '{{id}} ne fait partie d’aucune comparaison. Lancez-en une avec « thorp post --compare ».',
  compareNeedsAgents: 'Une comparaison demande au moins deux agents de ce canal. Mentionnez-en un autre.',
  compareNeedsNewTasks:
    'Une comparaison donne une nouvelle tâche à chaque agent et ne peut donc pas poursuivre un fil, une branche ou une pull request. Publiez-la dans le canal lui-même.',
  notChosen:
    'Cette tâche fait partie d’une comparaison, et seule celle qui est choisie est publiée. Choisissez-la dans la comparaison, ou avec « thorp choose {{id}} ».',
  alreadyChosen:
    'Le travail de @{{handle}} a déjà été choisi. Pour le remplacer, choisissez de nouveau avec --instead.',
  chosenAtWork: '@{{handle}} travaille encore. Attendez-le ou arrêtez-le, puis choisissez.',
  chosenPullClosed:
    'La pull request n° {{number}} de cette tâche a été fermée. Rouvrez-la et actualisez-la, ou demandez une retouche à son agent, puis choisissez.',
  comparisonDecided: '{{name}} a choisi le travail de @{{handle}}.',
  alternativeStaysOpen: 'La tâche de @{{handle}} n’a pas pu être fermée. Elle reste non publiée ; fermez-la plus tard.',
} as const
