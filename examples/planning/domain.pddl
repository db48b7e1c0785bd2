; A courier carries parcels, one at a time. A locked room opens to whoever has its key.
(define (domain courier)
  (:requirements :adl :derived-predicates :action-costs)
  (:types room item - object  parcel key - item)
  (:predicates
    (at ?room - room) (door ?from ?to - room) (locked ?room - room)
    (lies ?item - item ?room - room) (holding ?item - item) (opens ?key - key ?room - room)
    (busy))
  (:functions (total-cost) (distance ?from ?to - room))

  (:derived (busy) (exists (?parcel - parcel) (holding ?parcel)))

  (:action walk
    :parameters (?from ?to - room)
    :precondition (and (at ?from) (door ?from ?to) (not (locked ?to)))
    :effect (and (at ?to) (not (at ?from)) (increase (total-cost) (distance ?from ?to))))

  (:action take
    :parameters (?item - item ?room - room)
    :precondition (and (at ?room) (lies ?item ?room) (not (busy)))
    :effect (and (holding ?item) (not (lies ?item ?room)) (increase (total-cost) 1)))

  (:action leave
    :parameters (?parcel - parcel ?room - room)
    :precondition (and (at ?room) (holding ?parcel))
    :effect (and (lies ?parcel ?room) (not (holding ?parcel)) (increase (total-cost) 1)))

  (:action unlock
    :parameters (?key - key ?here - room)
    :precondition (and (at ?here) (holding ?key))
    :effect (and (increase (total-cost) 1)
                 (forall (?room - room)
                   (when (and (door ?here ?room) (opens ?key ?room)) (not (locked ?room)))))))

; How the facts and actions read in English.
; reads (door ?from ?to) "a door leads from ?from to ?to"
; reads (distance ?from ?to ?length) "the way from ?from to ?to is ?length long"
; reads (lies ?item ?room) "?item lies in ?room"
; reads (holding ?item) "I am holding ?item"
; reads (busy) "I am busy"
; reads (take ?item ?room) "to take ?item from ?room"
; reads (leave ?parcel ?room) "to leave ?parcel in ?room"
; reads (unlock ?key ?here) "to use ?key in ?here"
