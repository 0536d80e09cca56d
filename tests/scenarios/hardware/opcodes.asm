; Runs every opcode of every page on random registers, again and again. Lockstep judges each result.
; HALT, RST 0 and chains of prefixes are left to random_code.asm.
; With INTERRUPTIBLE defined, each follows an instruction that sets the flags, and runs with interrupts enabled, unless
; it moves the stack or the mode away.
; The instructions write where they like, so nothing in RAM matters for longer than one call of scramble.

VALUES      equ 0x8000              ; 8K of power-on noise, half of it replaced by bytes at which flags change
CURSOR      equ 0xA000
RESUME      equ 0xA100              ; the top of the stack
STRADDLE    equ 0xDFFF

            org 0
            jp   start

; Loads AF, BC, DE, HL, IX and IY from the next place in VALUES, and resets the stack.
            ds   0x08 - $
scramble:   jp   load_registers
            DUP  6                  ; the other restarts
            ds   (8 - $) & 7
            IFDEF INTERRUPTIBLE
            ei
            ENDIF
            ret
            EDUP

load_registers:
            di
            pop  hl
            ld   (RESUME),hl
            ld   hl,(CURSOR)
            ld   de,13
            add  hl,de
            ld   a,h
            and  0x1F
            or   VALUES >> 8
            ld   h,a
            ld   (CURSOR),hl
            ld   sp,hl
            pop  af
            pop  bc
            pop  de
            pop  hl
            pop  ix
            pop  iy
            ld   sp,RESUME
            IFDEF INTERRUPTIBLE
            im   1
            ei
            ENDIF
            ret

            ALIGN 8
edges:      db   0x00, 0x00, 0x01, 0x0F, 0x10, 0x7F, 0x80, 0xFF

start:      ld   hl,VALUES
            ld   d,edges >> 8
.edge:      ld   a,(hl)
            rrca
            jr   c,.keep
            and  7
            or   edges & 0xFF
            ld   e,a
            ld   a,(de)
            ld   (hl),a
.keep:      inc  hl
            bit  5,h
            jr   z,.edge
            ld   sp,RESUME

; DAA on every A, with every H, N and carry.
            ld   bc,0
adjust:     push bc
            pop  af
            daa
            djnz adjust
            ld   a,c
            or   0xEC               ; counts in bits 4, 1 and 0
            inc  a
            and  0x13
            ld   c,a
            jr   nz,adjust

; Each bit alone, in the carry chains and zero tests that random values seldom reach.
            ld   de,1
one_bit:    ld   b,d
            ld   c,e
            dec  bc
            inc  bc
            inc  bc
            cpi                     ; leaves BC at the bit
            push de
            inc  bc
            ld   de,0
            ldi
            ld   h,b
            ld   l,c
            or   a
            sbc  hl,de
            pop  de
            dec  hl
            ld   bc,0
            scf
            adc  hl,bc
            ld   b,e
            inc  b
            djnz .counted
            nop
.counted:   sla  e
            rl   d
            jr   nc,one_bit

; A repeat takes flag bits 5 and 3 from the instruction's first byte, and MEMPTR from its second. Here the two differ.
            ld   hl,0xB0ED          ; LDIR
            ld   (STRADDLE),hl
            ld   a,0xC9             ; RET
            ld   (STRADDLE + 2),a
            ld   bc,2
            call STRADDLE

; What follows an opcode is its operand or, if it takes none, a harmless instruction of one byte.
            MACRO OPERANDS
            db   0x40 + (op * 7) % 0x30, 0x80 + (op * 11) % 0x40
            ENDM

            MACRO LEAD_IN
            IFDEF INTERRUPTIBLE
            cp   e
            ENDIF
            ENDM

            MACRO OPCODE
            LEAD_IN
            IF prefix != 0
            db   prefix
            ENDIF
            db   op
            ENDM

; A return is called, and is followed by one that is always taken.
            MACRO CALLED_RETURN
            call $ + 5
            jr   $ + 4 + lead_length
            OPCODE
            ret
            ENDM

; A jump that is taken skips one NOP.
            MACRO MAIN_OPCODE
            rst  scramble
            IF op == 0xC9 || (op & 0xC7) == 0xC0
            CALLED_RETURN
            ELSEIF op == 0xC3 || op == 0xCD || (op & 0xC7) == 0xC2 || (op & 0xC7) == 0xC4
            OPCODE
            dw   $ + 3
            nop
            ELSEIF op >= 0x10 && (op & 0xC7) == 0
            OPCODE
            db   1, 0
            ELSEIF op == 0xE9
            ld   hl,$ + 13 + lead_length
            ld   ix,$ + 10 + lead_length
            ld   iy,$ + 6 + lead_length
            OPCODE
            nop
            ELSEIF op == 0xFB       ; the interrupt may come, and returns at once
            im   1
            OPCODE
            ld   a,i
            di
            ELSEIF op != 0x76 && op != 0xC7 && op != 0xCB && op != 0xED && (op | 0x20) != 0xFD
            IF op == 0x31 || op == 0xF9
            di
            ENDIF
            OPCODE
            OPERANDS
            IF op == 0x31 || op == 0xF9
            ld   sp,RESUME
            ENDIF
            ENDIF
            ENDM

            MACRO EXTENDED_OPCODE
            rst  scramble
            IF (op & 0xC7) == 0x45
            CALLED_RETURN
            ELSEIF (op & 0xF4) == 0xB0 ; a few repeats
            IF op & 2
            ld   b,3
            ELSE
            ld   bc,3
            ENDIF
            OPCODE
            ELSE
            IF op == 0x7B || (op & 0xDF) == 0x5E
            di
            ENDIF
            OPCODE
            IF (op & 0xC7) == 0x43
            OPERANDS
            ld   sp,RESUME
            ENDIF
            ENDIF
            ENDM

            MACRO BIT_OPCODE
            rst  scramble
            IF prefix == 0xCB
            OPCODE
            ELSE
            LEAD_IN
            db   prefix, 0xCB, (op * 37) & 0xFF, op
            ENDIF
            ENDM

            MACRO EACH_OPCODE page?, trial?
prefix = page?
lead_length = prefix >> 7       ; of what OPCODE puts before the opcode
            IFDEF INTERRUPTIBLE
lead_length = lead_length + 1
            ENDIF
op = 0
            DUP  256
            trial?
op = op + 1
            EDUP
            ENDM

pass:       EACH_OPCODE 0x00, MAIN_OPCODE
            EACH_OPCODE 0xDD, MAIN_OPCODE
            EACH_OPCODE 0xFD, MAIN_OPCODE
            EACH_OPCODE 0xED, EXTENDED_OPCODE
            EACH_OPCODE 0xCB, BIT_OPCODE
            EACH_OPCODE 0xDD, BIT_OPCODE
            EACH_OPCODE 0xFD, BIT_OPCODE
pass_done:  jp   pass
