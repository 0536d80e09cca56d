; The first instruction shows a prefix that reset left behind. The AY is used before a register is selected, so reset
; must have selected R0.
            org  0
            ld   hl,0x1234
            ld   bc,0xBFFD
            ld   e,0x5A
            out  (c),e
            ld   b,0xFF
            in   d,(c)
done:       jr   done
