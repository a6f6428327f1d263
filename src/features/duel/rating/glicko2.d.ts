// The part of the package glicko2 that Hunch uses. The package has no types of its own.
declare module 'glicko2' {
  interface Player {
    getRating(): number;
    getRd(): number;
    getVol(): number;
  }

  export class Glicko2 {
    constructor(settings: { tau: number });
    makePlayer(rating: number, deviation: number, volatility: number): Player;
    /** Each match is two players and the first one's score: 1 for a win, 0.5 for a draw and 0 for a loss. */
    updateRatings(matches: [Player, Player, number][]): void;
  }
}
