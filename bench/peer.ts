export const peerIn = () => {}
