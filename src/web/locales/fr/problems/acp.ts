export const acpProblems = {
  acpNoCommand:
    'Un agent ACP a besoin de la commande qui le lance, comme « opencode acp ». Indiquez-la (--command), ou définissez THORP_ACP_COMMAND et redémarrez Thorp.',
  acpBadCommand:
    'La commande contient un guillemet non fermé ou une barre oblique inverse isolée. Corrigez-la, puis réessayez.',
  acpNeedsShell:
    'La commande contient « {{word}} », qui exige un shell, et Thorp n’en lance pas. Mettez la ligne dans un script, et indiquez son chemin complet.',
  acpMissing:
    'Thorp ne trouve pas {{program}}, qui lance cet agent ACP. Installez-le, ou indiquez son chemin complet dans la commande de l’agent.',
  acpLevel:
    'Un agent ACP n’accepte aucune règle de Thorp : « {{level}} » ne pourrait pas être imposé. Choisissez « ask », et fixez les limites dans les paramètres de l’agent.',
  acpSignedOut:
    'L’agent ACP n’est pas connecté. Connectez-vous avec son propre programme dans un terminal, puis réessayez.',
  acpVersion: 'L’agent ACP utilise la version {{version}} du protocole, et Thorp la version 1. Mettez les deux à jour.',
  acpAlwaysOnly:
    'L’agent ACP a demandé une autorisation qui ne peut être que définitive, et Thorp n’en donne que de ponctuelles. Mettez l’agent à jour, ou autorisez cet outil dans ses paramètres.',
  acpBilling:
    'Thorp ne peut pas choisir le mode de paiement d’un agent ACP. Laissez la facturation sur « auto », et réglez-la dans l’agent.',
  acpOnly: 'Seul un agent ACP se lance par une commande. Omettez la commande, ou choisissez le fournisseur « acp ».',
  acpNoModelChoice:
    'L’agent ACP ne laisse pas Thorp choisir son modèle. Effacez le modèle de l’agent, et choisissez-le dans ses propres paramètres.',
  acpStopped:
    'L’agent ACP s’est arrêté avant d’avoir fini ({{reason}}). Redemandez, avec une tâche plus petite ou reformulée.',
  acpDenied:
    'L’agent ACP s’est arrêté quand sa demande a été refusée. Mentionnez-le dans ce fil, en disant quoi faire à la place.',
  acpCheck: '{{program}} est installé. On ne saura s’il est connecté qu’à son lancement.',
  acpAsksItself:
    'L’agent décide quand demander. Réglez-le pour cela dans ses propres paramètres, sinon il peut agir sans demander.',
  acpUnconfined:
    'Rien ne le confine. Il démarre dans un worktree, mais a tous vos droits, y compris sur les données de Thorp.',
  acpPromptText:
    'Il peut prendre le texte d’un message pour une commande ou une référence de fichier, et reçoit ses consignes comme un message.',
  acpSubagents: 'Ses sous-agents ne sont pas affichés, et ce qu’ils publient lui est attribué.',
  acpRequests: 'Il ne peut pas vous poser de questions. Il ignore le motif d’un refus, et peut s’arrêter là.',
  acpCost:
    'Les tokens et le coût sont ses propres chiffres. Ils peuvent manquer, ou ne couvrir qu’une partie de l’exécution.',
  demoSession:
    'Les sessions de la démo sont simulées, et elle n’en lance pas de vraie. Lancez « thorp » pour avoir les vôtres.',
  demoFailure:
    'Un échec simulé, comme en causerait une limite d’utilisation. Ignorez-le pour renvoyer cet habitant au jardin.',
  demoFolder: 'La démo ne touche pas à vos dépôts. Choisissez-en un dans {{folder}}, ou utilisez le vrai Thorp.',
  demoFailed: 'La démo n’a pas démarré. Lancez « thorp demo » dans un terminal pour savoir pourquoi.',
} as const
