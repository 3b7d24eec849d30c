export const gitProblems = {
  gitMissing: 'Git est introuvable sur cette machine. Installez git 2.30 ou plus récent, puis réessayez.',
  gitFailed: '« git {{command}} » a échoué. Corrigez ce que signale git, puis réessayez.',
  folderRelative: '« {{folder}} » n’est pas un chemin complet. Indiquez-en un qui commence par / ou ~.',
  folderMissing: 'Le dossier {{folder}} n’existe pas. Vérifiez le chemin, ou choisissez un autre dossier.',
  folderUnreadable:
    'Thorp n’a pas le droit de lire {{folder}}. Changez ses droits d’accès, ou choisissez un autre dossier.',
  notRepository:
    '{{folder}} n’est pas dans un dépôt Git. Lancez-y « git init » et faites un commit, ou choisissez un autre dossier.',
  bareRepository:
    '{{folder}} est un dépôt nu ou un dossier .git, sans fichiers sur lesquels travailler. Choisissez-en une copie de travail.',
  noCommits: 'Le dépôt {{folder}} n’a encore de commit sur aucune branche. Faites un premier commit, puis réessayez.',
  subfolderMissing:
    'Le dossier {{folder}} n’est pas sur {{branch}}. Ajoutez-le par un commit et poussez-le, ou choisissez un autre dossier.',
  worktreeFailed:
    'Thorp n’a pas pu créer de worktree pour cette exécution. Corrigez la cause ci-dessous, puis réessayez.',
  worktreeGone:
    'Le worktree {{worktree}} a été supprimé, avec les modifications restées sans commit. Mentionnez de nouveau l’agent pour qu’il les refasse.',
  setupFailed: 'La commande de préparation a échoué. Corrigez-la ou changez-la dans le canal, puis réessayez.',
  setupTimedOut:
    'La commande de préparation a été arrêtée après {{seconds, number}} s. Assurez-vous qu’elle se termine d’elle-même, puis réessayez.',
  baseMayBeOld:
    'Thorp n’a rien pu récupérer depuis {{remote}} : cette exécution part du dernier état récupéré, peut-être ancien.',
  configChanged:
    'La configuration git de {{folder}} a changé pendant qu’un agent travaillait ({{keys}}) : Thorp n’y fera ni checkout, ni fetch, ni push. Annulez ce changement ou, s’il vient de vous, supprimez {{record}} pour l’accepter. Réessayez ensuite.',
  mergeConflict:
    'Le travail sur {{local}} est en conflit avec ce qui a été poussé entre-temps sur {{branch}} ({{files}}). Les deux sont conservés. Fusionnez-les, ou demandez à l’agent de fusionner {{remote}}/{{branch}}.',
  workSplit:
    'L’agent a laissé du travail impossible à fusionner dans {{branch}}. Il est conservé sur {{other}} ; fusionnez ce qu’il vous faut.',
  commitsKept:
    'L’agent a laissé des commits en dehors de sa branche. Ils ne sont pas poussés et sont conservés dans votre dépôt sur {{other}}.',
  stashKept:
    'L’agent a laissé des modifications dans un stash. Elles ne sont pas poussées ; « git stash apply {{other}} » dans votre dépôt les récupère.',
  commitsUnreadable:
    'Certains commits de l’agent sont endommagés ou dépendent d’un autre dépôt : seuls ses fichiers ont été enregistrés. Les commits sont conservés dans {{worktree}}.',
  repositoryMoved:
    'Le dépôt ne se trouve plus dans {{folder}}. Aucun travail n’est perdu. Indiquez son nouveau dossier dans le canal, puis réessayez.',
  workLeftBehind:
    'Certaines modifications ne peuvent pas entrer dans un commit, car elles sont dans un dépôt à part ou dans des fichiers issus de la préparation ({{files}}). Elles sont conservées dans {{worktree}} ; copiez ce qu’il vous faut.',
  runUnknown: 'Cette machine n’a aucun travail enregistré pour cette exécution. Mentionnez de nouveau l’agent.',
  recordUnreadable:
    '{{file}} est endommagé ou a été écrit par un Thorp plus récent. Mettez Thorp à jour, ou supprimez ce fichier.',
  noRemote: 'Il n’y a pas de dépôt distant : le travail reste sur sa branche locale. Ajoutez-en un, puis relancez.',
  remoteUnreachable: 'Thorp n’a pas pu joindre {{remote}}. Vérifiez l’adresse et votre connexion, puis relancez.',
  remoteSignedOut:
    'Git n’est pas authentifié auprès de {{remote}}. Faites en sorte que « git push » y fonctionne sans saisie, avec un gestionnaire d’identifiants, un agent SSH ou un jeton, puis relancez.',
  baseNotPushed:
    '{{remote}} n’a pas de branche {{branch}} à laquelle proposer la modification. Poussez d’abord {{branch}}, puis relancez.',
  pushRefused: '{{remote}} a refusé le push. Corrigez la cause ci-dessous, puis relancez.',
  lfsPushFailed:
    'Les fichiers Git LFS n’ont pas pu être envoyés : rien n’a été poussé. Corrigez la cause ci-dessous, puis relancez.',
  signingFailed:
    'Git n’a pas pu signer les commits, donc rien n’a été poussé. Le travail est enregistré. Rendez votre clé de signature accessible, puis réessayez.',
  hookRefused:
    'Le hook {{hook}} du dépôt a refusé le travail, qui n’a donc pas été poussé. Il est enregistré. Dites à l’agent quoi changer, ou publiez-le tel quel.',
  hookHandedBack:
    '@{{handle}}, le hook {{hook}} du dépôt a refusé votre travail. Corrigez ce qu’il signale (essai {{turn}} sur {{limit}}).',
  checkHandedBack:
    '@{{handle}}, la vérification de votre travail a échoué. Corrigez ce qu’elle signale (essai {{turn}} sur {{limit}}).',
  checkAndBaseFailed:
    '@{{handle}}, la vérification a échoué, et elle échoue aussi sans votre modification. Corrigez ce qui vient de vous (essai {{turn}} sur {{limit}}).',
  checkUnapproved:
    'La commande de vérification de #{{channel}} n’a pas été approuvée sur {{name}}. Son propriétaire peut y lancer « thorp host allow --check {{channel}} ».',
  noCheckCommand: '#{{channel}} n’a pas de commande de vérification. Définissez-en une dans les réglages du canal.',
  nothingToCheck: 'Cette tâche n’a rien modifié, il n’y a donc rien à vérifier.',
  checkBusy: 'Quelqu’un travaille sur cette tâche. Lancez la vérification une fois ce travail terminé.',
  checkOutdated: 'Le travail a changé avant le début de la vérification. Relancez-la.',
  checkStopped: 'La vérification a été arrêtée avant la fin. Relancez-la.',
  hooksNotRun:
    'Les hooks de commit du dépôt n’ont pas été exécutés, car aucun bac à sable ne peut démarrer sur cette machine. « thorp doctor » indique ce qui manque.',
  setupNotRun:
    'La commande de préparation n’a pas été exécutée, car {{branch}} n’est pas la base du canal et aucun bac à sable ne peut démarrer sur cette machine. « thorp doctor » indique ce qui manque.',
  branchNameInvalid:
    '« {{branch}} » n’est pas un nom de branche valide pour git. Utilisez des lettres, des chiffres, des tirets et des barres obliques.',
  branchNameTaken:
    'Le nom {{branch}} est déjà pris, ou entre en conflit avec une autre branche. Choisissez-en un autre.',
  branchIsPushed:
    '{{branch}} a déjà été poussée et garde donc son nom. Pour un autre nom, commencez une nouvelle tâche.',
  branchMissing:
    'Le dépôt n’a pas de branche {{branch}} d’où partir. Vérifiez le nom, ou poussez d’abord cette branche.',
  branchIsBase:
    '{{branch}} est une branche de base ou par défaut, et Thorp n’y pousse jamais. Pour travailler dessus, faites-en la base d’une nouvelle tâche.',
  notOurPull:
    '{{link}} n’est pas une pull request du dépôt de ce canal. Vérifiez le lien, ou écrivez dans le canal de ce dépôt.',
  readyRefused:
    'La forge a refusé de marquer la pull request #{{number}} comme prête. Corrigez la cause ci-dessous, puis réessayez.',
  pullHasBase: 'Une pull request garde sa propre base. Indiquez soit une base, soit une pull request à poursuivre.',
  issueUnread: 'Thorp n’a pas pu lire le ticket {{link}} : l’agent n’en a que l’adresse.',
} as const
