export const dependenciesProblems = {
  dependenciesOld:
    'Les paquets installés ne sont peut-être plus à jour. Les dépendances de cette tâche ont changé, et la commande de préparation ne peut être relancée que dans un bac à sable. « thorp doctor » indique ce qui manque.',
  dependenciesFailed:
    'Les dépendances de cette tâche ont changé, et la commande de préparation a échoué dans le bac à sable. Des paquets peuvent manquer ou ne plus être à jour.',
}
