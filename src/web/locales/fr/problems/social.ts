export const socialProblems = {
  editNamesAgent: 'Une modification ne réveille personne. Vouliez-vous confier ceci à @{{meant}} ?',
  personNotHere:
    '{{name}} ne voit pas ce canal et n’a pas reçu de notification. Ajoutez cette personne, puis mentionnez-la de nouveau.',
  nameInvisible: 'Ce nom ne contient rien de visible. Choisissez un nom lisible.',
  handleIsName:
    'Une personne et un agent ne peuvent pas porter le même nom, et @{{handle}} est pris. Essayez @{{free}}.',
  notAnEmoji: '« {{text}} » n’est pas un seul émoji. Donnez-en un, comme 👍, ou un nom comme +1, eyes ou tada.',
  tooManyReactions: 'Un message peut avoir {{limit}} réactions différentes. Choisissez l’une de celles qu’il a déjà.',
  directWithSelf: 'Un message direct s’adresse à quelqu’un d’autre. Pour vos propres notes, créez un canal privé.',
  directIsFixed:
    'Les messages directs restent entre deux personnes, sans agents ni réglages. Créez plutôt un canal privé.',
  directShut:
    'Vous avez été reconnecté, vos messages avec {{name}} sont donc fermés. Demandez-lui de vous réadmettre, ou utilisez votre code de récupération.',
  directEnded: 'L’autre personne n’a plus accès à l’équipe : ces messages ne peuvent plus qu’être lus.',
} as const
