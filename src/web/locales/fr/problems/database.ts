export const databaseProblems = {
  databaseUrl:
    'THORP_DATABASE_URL est inutilisable. Écrivez-la sous la forme postgres://USER:PASSWORD@HOST:PORT/DATABASE, avec un encodage pourcent pour les signes du mot de passe tels que / ? # @.',
  databaseUnreachable: 'PostgreSQL est injoignable à {{place}}. Vérifiez le serveur et THORP_DATABASE_URL.',
  databaseRefused:
    'PostgreSQL a refusé la connexion à {{place}}. Vérifiez l’utilisateur et le mot de passe dans THORP_DATABASE_URL.',
  databaseMissing: 'La base de données {{place}} n’existe pas. Créez-la, ou corrigez THORP_DATABASE_URL.',
  databaseEncoding:
    'La base de données {{place}} ne peut pas contenir tous les caractères. Créez-la avec l’encodage UTF8.',
  databaseRights:
    'Cet utilisateur ne peut pas créer de tables dans {{place}}. Faites-en le propriétaire de cette base.',
  databaseLost: 'La connexion à PostgreSQL ({{place}}) a été perdue. Vérifiez le serveur, puis réessayez.',
  databaseElsewhere:
    'Ce Thorp a tourné en dernier sur PostgreSQL ({{place}}). Définissez THORP_DATABASE_URL pour l’utiliser, ou démarrez Thorp une fois sans elle pour revenir à son propre fichier.',
  databaseDamaged:
    'La base de données {{file}} est endommagée. Arrêtez Thorp, puis restaurez un export avec « thorp import FILE », qui met de côté le fichier endommagé. Sans export, voyez « A damaged database » dans docs/database.md.',
  notText:
    'Thorp ne peut pas lire {{source}} : ce n’est pas du texte en UTF-8, ni en UTF-16 avec une marque d’ordre des octets. Convertissez-le en UTF-8.',
  standingBy:
    'Un autre hub utilise cette base de données. Celui-ci reste en attente, et prendra le relais quand l’autre s’arrêtera.',

  nothingToExport: 'Il n’y a pas de données Thorp dans {{place}}. Vérifiez THORP_HOME et THORP_DATABASE_URL.',
  exportExists: '{{path}} existe déjà. Choisissez un autre nom, ou remplacez-le avec --force.',
  notAnExport: '{{path}} n’est pas un export de Thorp. Indiquez un fichier écrit par « thorp export ».',
  exportDamaged:
    '{{path}} est tronqué ou endommagé : rien n’a été importé. Copiez-le de nouveau, ou utilisez un autre export.',
  exportNewer: '{{path}} a été écrit par un Thorp plus récent ({{version}}). Mettez Thorp à jour pour l’importer.',
  importHubRunning: 'Un hub tourne sur {{place}}. Arrêtez tout hub en attente, puis celui-là, et importez de nouveau.',
  importNotEmpty:
    '{{place}} contient des données qu’un import remplacerait. Importez dans un nouveau THORP_HOME ou une base de données vide.',
} as const
