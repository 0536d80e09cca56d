; Routines whose result depends on the exact T-state at which they start.

            org 0
            jr   $

            ds   0x38 - $
            ret

; Open to an interrupt 8 T-states after its start. 22 T-states, or 45 with an interrupt in mode 1.
open_once:  ei
            nop
            di
            ret

; The port cycle ends 12 T-states after the start, unless it is stalled.
read_port:  in   a,(c)
            ret

; Leaves the joystick's 00 as the last byte read, and is then open to an interrupt 19 T-states after its start.
read_then_open:
            in   a,(0x1F)
            ei
            nop
            di
            ret

count_down: djnz count_down
            ret

; For the back door: these let the CPU itself see what the bench set, so that both ways cannot be wrong alike.
nothing:    ret
swap:       ex   af,af'
            exx
            ret
; Stores every register below 0xA000, in the order of the pushes.
store:      ld   (0xA000),sp
            ld   sp,0xA000
            push af
            push bc
            push de
            push hl
            push ix
            push iy
            ld   a,r
            ld   b,a
            ld   a,i                ; copies IFF2 to the parity flag
            ld   c,a
            push bc
            ld   sp,(0xA000)
            ret
; H = the byte at 0xC000, L = AY register E.
read_ports: ld   a,(0xC000)
            ld   h,a
            ld   bc,0xFFFD
            out  (c),e
            in   l,(c)
            ret
