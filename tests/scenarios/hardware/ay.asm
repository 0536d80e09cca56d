; Drives every generator of the AY through its range. The sound and port checks of lockstep judge each tick.

            include "random.inc"

MIXER       equ  7
LEVEL_A     equ  8
ENVELOPE    equ  11
SHAPE       equ  13

            MACRO SET_AY register?, value?
            ld   de,(register?) << 8 | (value?)
            call write_ay
            ENDM

            org 0
            ld   sp,0xC000
            SEED_RANDOM

; Each shape for four ramps, on each channel.
            SET_AY MIXER, 0x3F
            SET_AY ENVELOPE, 2
            SET_AY LEVEL_A, 0x10
            SET_AY LEVEL_A + 1, 0x1F
            SET_AY LEVEL_A + 2, 0x15
            ld   de,SHAPE << 8
shapes:     call write_ay
            ld   hl,140
            call wait
            inc  e
            bit  4,e
            jr   z,shapes

; A write that goes to no register leaves the envelope alone.
            SET_AY SHAPE, 0x0E
            ld   hl,20
            call wait
            SET_AY 0x10 + SHAPE, 0x0A
            ld   hl,20
            call wait

; Anything in any register. Most periods are short, so that much happens.
            ld   ix,1500
scatter:    RANDOM
            ld   l,a
            and  0x0F
            ld   d,a
            RANDOM
            ld   e,a
            ld   a,l
            cp   0x20
            jr   c,.write
            ld   hl,short_masks
            ld   c,d
            ld   b,0
            add  hl,bc
            ld   a,e
            and  (hl)
            ld   e,a
.write:     call write_ay
            ld   hl,12
            call wait
            dec  ix
            ld   a,ixh
            or   ixl
            jr   nz,scatter
scattered:

; Periods of one bit each, and then of all bits, for long enough that each counter runs out.
            SET_AY MIXER, 0x18
            SET_AY LEVEL_A, 0x0F
            SET_AY LEVEL_A + 1, 0x0B
            SET_AY LEVEL_A + 2, 0x07
            ld   hl,1
tones:      ld   d,0
            call write_period
            call write_period
            call write_period
            call write_period       ; the noise's, and then the mixer, which is put back
            SET_AY MIXER, 0x18
            call wait_twice
            call next_period
            jr   nz,tones

            SET_AY MIXER, 0x3F
            SET_AY LEVEL_A, 0x10
            ld   hl,1
envelopes:  ld   d,ENVELOPE
            call write_period
            SET_AY SHAPE, 0
            call wait
            ld   a,h
            inc  a
            jr   z,done
            add  hl,hl
            jr   nc,envelopes
            dec  hl
            jr   envelopes
done:       jr   done

short_masks:
            db   0x0F, 0, 0x0F, 0, 0x0F, 0, 0x07, 0xFF, 0xFF, 0xFF, 0xFF, 0x03, 0, 0xFF, 0xFF, 0xFF

; HL = the tone period after HL: the next bit, then 0xFFF. Z is set after that.
next_period:
            ld   a,h
            cp   0x0F
            ret  z
            add  hl,hl
            bit  4,h
            jr   z,.more
            dec  hl
.more:      or   1
            ret

; Writes HL to registers D and D + 1, and leaves D at the next pair. Clobbers A, BC and E.
write_period:
            ld   e,l
            call .byte
            ld   e,h
.byte:      call write_ay
            inc  d
            ret

; Writes E to register D, and reads it back. Clobbers A and BC.
write_ay:   ld   bc,0xFFFD
            out  (c),d
            ld   b,0xBF
            out  (c),e
            ld   b,0xFF
            in   a,(c)
            ret

; Waits a little over two ticks (32 T-states) for each count of HL, or twice that. Clobbers A and BC.
wait_twice: call wait
wait:       ld   b,h
            ld   c,l
.count:     dec  bc
            ld   a,0
            ld   a,b
            or   c
            jr   nz,.count
            ret
