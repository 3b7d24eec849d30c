export const collisions = {
  collisions: {
    label: 'Conflits',
    withTask: 'Serait en conflit avec',
    withBase: 'Serait en conflit avec {{base}}',
    withItsBase: 'Serait en conflit avec sa base',
    withTitle: 'Serait en conflit avec « {{title}} »',
    withTasks_one: 'Serait en conflit avec {{count, number}} tâche',
    withTasks_other: 'Serait en conflit avec {{count, number}} tâches',
    moreFiles_one: 'et {{count, number}} autre fichier',
    moreFiles_other: 'et {{count, number}} autres fichiers',
    moreTasks_one: 'Afficher {{count, number}} autre tâche',
    moreTasks_other: 'Afficher {{count, number}} autres tâches',
    inProject_one: '{{count, number}} tâche va vers un conflit',
    inProject_other: '{{count, number}} tâches vont vers un conflit',
    unknown: 'Les conflits ne sont pas connus',
    autoUpdate: 'Mettre à jour les autres tâches après une fusion',
    autoUpdateHint:
      'Thorp fusionne la base dans chaque tâche où cela se fait sans conflit, pousse le résultat et relance la vérification.',
  },
  demoTour: { mended: 'Un échec corrigé', collide: 'Un conflit', reviewed: 'Une relecture' },
} as const
