; Reads the keyboard through a port that also pages, with T3 of the port cycle in T-state LAST_TSTATE of frame 1.
; The paging latch must take the byte that the CPU took, even if a key goes down in that very T-state.

FRAME       equ  70908
BEFORE_T3   equ  10 + 10 + 11       ; the two loads, and the IN up to its T3
LOOPS       equ  (FRAME - 100) / 26
PADDING     equ  FRAME + LAST_TSTATE - BEFORE_T3 - (LOOPS * 26 - 5)

            org  0
            ld   de,LOOPS
delay:      dec  de
            ld   a,d
            or   e
            jr   nz,delay
            DUP  PADDING % 4
            ret  nz                 ; 5 T-states
            EDUP
            ds   PADDING / 4 - PADDING % 4, 0
            ld   bc,0x7FFC
            in   a,(c)
done:       jr   done
