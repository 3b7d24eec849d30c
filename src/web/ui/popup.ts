export const popupLook = 'animate-rise rounded-[10px] border bg-raised p-1 shadow-float outline-none'
